title: Pointwise mutual information
course: Natural Language Processing
exam: TEE
position: 553
defaults: {kind: ppmi}
problems:
  - title: From three counts
    pairs: [strong tea]
    pair_count: 40
    word_count: 500
    context_count: 250
    N: 100000
    find: pmi
  - title: Above chance, below it, and never seen
    counts: &counts |
      word    cup  hot  ticket
      tea     12   8    0
      coffee  3    6    1
      bus     1    6    3
    pairs: [tea cup, bus cup, tea ticket, bus ticket]
  - title: Smoothing lowers a rare context's score
    counts: *counts
    alpha: 0.75
    pairs: [bus ticket]
    find: ppmi
    note: Without smoothing this pair scores about 1.585 bits, on the strength of only three meetings.
