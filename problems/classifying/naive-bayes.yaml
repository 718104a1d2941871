title: Naive Bayes
course: Natural Language Processing
exam: TEE
position: 581
defaults: {kind: naive-bayes}
problems:
  - title: Smoothing, and a word never seen
    training:
      neg: [just plain boring, entirely predictable and lacks energy, no surprises and very few laughs]
      pos: [very powerful, the most fun film of the summer]
    document: predictable with no fun
    note: The reviews are Jurafsky & Martin's.
  - title: From counts to posteriors
    counts: |
      word     spam  ham
      free     5     1
      prize    3     0
      meeting  0     6
      today    2     3
    priors: {spam: 0.2, ham: 0.8}
    document: free free meeting
    find: [posteriors, best]
  - title: Absent words are evidence too
    training:
      China: [Chinese Beijing Chinese, Chinese Chinese Shanghai, Chinese Macao]
      other: [Tokyo Japan Chinese]
    document: Chinese Chinese Chinese Tokyo Japan
    model: bernoulli
    note: The texts are Manning, Raghavan & Schütze's. The multinomial model counts all three uses of Chinese, and chooses China.
