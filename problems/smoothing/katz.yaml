title: Katz back-off
course: Natural Language Processing
exam: TEE
position: 213
intro: |
  Interpolation always consults the lower order. **Back-off** does so only when the n-gram was never seen. Katz's
  method discounts the seen n-grams, here by a fixed $d$, which leaves the mass $\lambda(h) = d\,T(h)/c(h)$ when $T(h)$
  different words follow $h$. The unseen words share it in proportion to the lower order:

  $$P(w \mid h) = \lambda(h)\,\frac{P(w \mid h')}{U(h)}$$

  Here $h'$ is the history without its first word, and $U(h)$ is what the lower order gives to all the unseen words
  together. Without that division, part of the mass would be lost.
defaults:
  kind: ngram-probability
  smoothing: katz
  discount: 0.5
  corpus: [buy the book, buy the book, sell the book, buy the house, paint my door]
problems:
  - title: A seen and an unseen bigram
    events: [book | the, paint | the]
  - title: An unseen trigram whose bigram was seen
    order: 3
    events: [house | sell the]
    note: The back-off stops at the first order that has seen the word, so no unigram is needed.
