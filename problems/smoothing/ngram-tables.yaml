title: Tables of counts and probabilities
course: Natural Language Processing
exam: TEE
position: 208
defaults:
  kind: ngram-table
  corpus: [we like tea, we like coffee, they like tea]
problems:
  - title: A whole model, unsmoothed
    note: Every bigram that occurs is listed, so the probabilities after each history add up to 1.
  - title: Part of it, after add-one smoothing
    smoothing: add-one
    words: [we, like, tea]
