title: Good-Turing estimation
course: Natural Language Processing
exam: TEE
position: 209
defaults: {kind: good-turing}
problems:
  - title: A day's fishing
    question: >
      The table shows an angler's catch so far. Use Good-Turing estimation to adjust the count of trout. How likely is
      the next fish to be a trout, and how likely is it to be of a new species?
    counts: {carp: 10, perch: 3, whitefish: 2, trout: 1, salmon: 1, eel: 1}
    c: 1
    note: Without smoothing, a trout would have the probability $1/18$ and a new species 0.
  - title: One unseen bigram
    question: >
      A text has $N = 1000$ bigram tokens over a vocabulary of 100 words. Of the 10,000 possible bigrams, $N_r$ occur
      exactly $r$ times. Find the Good-Turing count and probability of one bigram that never occurs, and the total
      probability of all such bigrams.
    frequencies: {0: 9600, 1: 240, 2: 80, 3: 32}
    N: 1000
    c: 0
    note: The 9,600 unseen bigrams share their mass evenly, and indeed $0.24 / 9600 = 0.000025$.
  - title: Where the counts run out
    frequencies: {1: 20, 2: 6, 3: 3, 9: 1}
    c: 3
    find: [adjusted_count, probability]
    note: >
      Once some counts are kept, the probabilities no longer add up to exactly 1. Practical versions fit a smooth curve
      through the $N_r$, and then renormalise.
