title: Absolute discounting
course: Natural Language Processing
exam: TEE
position: 212
intro: |
  Count the n-grams of one text, look for them in another of the same size, and on average each count from 2 up
  falls by about 0.75. **Absolute discounting** copies this. It takes a fixed $d$ off each seen count, and lets the
  lower order, with the shorter history $h'$, share out what was taken:

  $$P(w \mid h) = \frac{\max(c(h\,w) - d, 0)}{c(h)} + \lambda(h)\,P(w \mid h')$$

  If $T(h)$ different words follow $h$, the mass taken is $\lambda(h) = d\,T(h)/c(h)$. Large counts hardly change,
  and the small ones, which are the least reliable, pay most in proportion.
defaults:
  kind: ngram-probability
  smoothing: absolute-discounting
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
problems:
  - title: A seen and an unseen bigram
    events: [tea | like, coffee | like]
    note: The seen bigram gets a share of the lower order too. That is what makes this an interpolation.
  - title: A trigram goes down two levels
    order: 3
    discount: 0.5
    events: [tea | we like]
