title: Predicting the next word
course: Natural Language Processing
exam: TEE
position: 202
defaults:
  kind: next-word
  corpus: [I am Sam, Sam I am, Sam I like, Sam I do like, do I like Sam]
problems:
  - title: Only the last word counts
    history: I am Sam
  - title: A tie
    history: do
  - title: A lower order breaks the tie
    history: do
    smoothing: interpolation
    weights: {unigram: 0.2, bigram: 0.8}
