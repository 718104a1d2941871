title: Add-one smoothing
course: Natural Language Processing
exam: TEE
position: 204
intro: |
  **Add-one** (Laplace) smoothing pretends that each of the $V$ types in the vocabulary followed each history once
  more than it did. No count is 0 any longer, and a history's total grows by $V$:

  $$P(w \mid h) = \frac{c(h\,w) + 1}{c(h) + V}$$

  Courses differ on whether $V$ counts the sentence markers, so read the question. The method is easy but crude:
  where $V$ is large beside $c(h)$, the invented counts outweigh the real ones.
defaults: {smoothing: add-one}
problems:
  - title: A seen and an unseen bigram
    kind: ngram-probability
    corpus: |
      I am Sam
      Sam I am
      I do not like green eggs and ham
    events: [am | I, Sam | I]
  - title: What it costs with a real vocabulary
    kind: ngram-table
    counts: {i: 2533, want: 927, to: 2417, i i: 5, i want: 827, i to: 0, want i: 2, want want: 0, want to: 608,
      to i: 2, to want: 0, to to: 4}
    V: 1446
    words: [i, want, to]
    note: The counts are from the Berkeley Restaurant Project, as given by Jurafsky and Martin.
  - title: A word outside the vocabulary
    kind: ngram-probability
    corpus: [we like tea, we like coffee, they like tea]
    V_includes: [</s>, <UNK>]
    events: [milk | like, tea | milk]
    note: >
      Smoothing gives mass only to the types that $V$ counts. One extra type stands for every word that the corpus lacks.
