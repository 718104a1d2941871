title: Joint, conditional and marginal probability
course: Natural Language Processing
exam: TEE
position: 101
defaults: {kind: probability}
problems:
  - title: The word “books”
    question: >
      A tagged text has 100 words, of which 40 are nouns and 20 are verbs. The word *books* occurs 10 times:
      7 times as a noun and 3 times as a verb. Write $w$ for a word and $t$ for its tag. How likely is a word to be
      *books*, a noun, or both? How likely is *books* to be a noun, and a noun to be *books*?
    total: 100
    counts:
      t=noun: 40
      t=verb: 20
      w=books: 10
      w=books, t=noun: 7
      w=books, t=verb: 3
    events:
      - w=books
      - t=noun
      - w=books, t=noun
      - t=noun | w=books
      - w=books | t=noun
    note: >
      A tagger wants $P(t \mid w)$. The rule N → *books* of a PCFG carries the other one, $P(w \mid t)$.
  - title: Marginals from a whole table
    question: >
      The table counts prepositional phrases by their preposition, and by whether they attach to the noun or to the
      verb. How likely is a phrase to attach to the verb? How likely is that if its preposition is *with*?
    counts:
      prep=of, attach=noun: 39
      prep=of, attach=verb: 1
      prep=with, attach=noun: 5
      prep=with, attach=verb: 15
      prep=in, attach=noun: 8
      prep=in, attach=verb: 12
    events:
      - attach=verb
      - attach=verb | prep=with
    note: The sums of the rows and columns are often written in the margin of such a table, and take their name from it.
  - title: Zero is not the same as undefined
    question: >
      A small text has the counts below. The word *cook* is in the vocabulary but never occurs. Estimate the
      probability that a verb is *cook*, and the probability that *cook* is a verb.
    counts:
      w=fish, t=noun: 9
      w=fish, t=verb: 3
      w=swim, t=noun: 1
      w=swim, t=verb: 7
      w=cook, t=noun: 0
      w=cook, t=verb: 0
    events:
      - w=cook | t=verb
      - t=verb | w=cook
    note: Both results come from too little data. Smoothing is the usual cure.
