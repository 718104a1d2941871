title: N-gram probabilities from a corpus
course: Natural Language Processing
exam: TEE
position: 201
intro: |
  An **n-gram model** predicts a word $w$ from its history $h$, the $n - 1$ words before it. The plainest estimate
  counts how often $w$ follows $h$, and divides by how often anything does:

  $$P(w \mid h) = \frac{c(h\,w)}{c(h)}$$

  This is the **maximum-likelihood estimate**, since no other numbers make the corpus more probable. That is also its
  weakness: it keeps nothing back for what the corpus happens to lack. An unseen n-gram gets 0, and after an unseen
  history there is no estimate at all. Every smoothing method is an answer to these two problems.
defaults:
  kind: ngram-probability
  corpus: |
    I am Sam
    Sam I am
    I do not like green eggs and ham
problems:
  - title: Bigrams, with the sentence markers
    events: [I | <s>, am | I, </s> | Sam]
  - title: A longer history runs out of data
    order: 3
    events: [Sam | I am, do | Sam I, am | ham I]
    note: >
      A zero and an undefined value are different failures. *Sam I* was seen, though never before *do*;
      *ham I* was not seen at all.
