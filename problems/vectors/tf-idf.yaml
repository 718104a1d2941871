title: Tf-idf
course: Natural Language Processing
exam: TEE
position: 551
defaults: {kind: tf-idf}
problems:
  - title: Idf changes the ranking
    documents:
      d1: train train ticket
      d2: delay refund
      d3: train ticket refund
      d4: train station
    query: train delay
  - title: Weights from a table of counts
    counts: |
      word    review  recipe
      the     100     10
      film    10      0
      garlic  1       10
    N: 1000
    df: {the: 1000, film: 100, garlic: 10}
    tf: log
  - title: The weighting of scikit-learn
    documents: [rain rain wind, rain flood, rain wind coast]
    query: rain flood
    idf: smooth
    log_base: e
    note: With a smooth idf, a word that is in every document still weighs something.
