title: Witten-Bell smoothing
course: Natural Language Processing
exam: TEE
position: 214
intro: |
  How likely is a history to be followed by something new? **Witten-Bell** smoothing looks at how often that has
  happened already: each of its $T(h)$ different followers was new once. It counts those as $T(h)$ extra
  observations, which the lower order, with the shorter history $h'$, shares out:

  $$P(w \mid h) = \frac{c(h\,w) + T(h)\,P(w \mid h')}{c(h) + T(h)}$$

  There is no constant to choose. Each history sets its own weight for the lower order, $T(h)/(c(h) + T(h))$.
defaults:
  kind: ngram-probability
  smoothing: witten-bell
  corpus: [in spite of rain, in spite of snow, in spite of wind]
problems:
  - title: A predictable history and a varied one
    events: [in | spite, in | of]
    note: >
      Both histories occur three times. *Spite* has one follower and leaves a quarter of its mass to the lower order;
      *of* has three and leaves half.
  - title: A seen trigram
    order: 3
    events: [rain | spite of]
