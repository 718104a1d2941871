title: Tables of counts and probabilities
course: Natural Language Processing
exam: TEE
position: 208
defaults:
  kind: ngram-table
  corpus: [we like tea, we like coffee, they like tea]
problems:
  - title: A whole model, unsmoothed
    note: Every word has a column here, so each row of probabilities adds up to 1.
  - title: Part of it, after add-one smoothing
    smoothing: add-one
    words: [we, like, tea]
