title: Add-k smoothing
course: Natural Language Processing
exam: TEE
position: 205
intro: |
  Adding a whole count to every type moves too much probability. **Add-$k$** (Lidstone) smoothing adds a fraction
  $k$ instead, so a history's total grows by $kV$:

  $$P(w \mid h) = \frac{c(h\,w) + k}{c(h) + kV}$$

  As $k$ falls to 0 the estimate returns to the relative frequency, and as $k$ grows it tends to $1/V$. In practice
  $k$ is chosen on held-out text. Whatever its value, all the unseen words after a history are treated alike.
defaults:
  kind: ngram-probability
  smoothing: add-k
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
problems:
  - title: A small k keeps the evidence
    k: 0.1
    events: [like | we, tea | we]
  - title: Add-k on single words
    counts: {red: 12, green: 6, blue: 2, black: 0}
    k: 0.5
    events: [red, blue, black]
    note: >
      The average count is 5. A word above it loses and a word below it gains, even one that was seen, like *blue*.
