title: Linear interpolation
course: Natural Language Processing
exam: TEE
position: 210
intro: |
  A long history is informative but rarely seen, and a short one is the reverse. **Linear interpolation** uses both
  every time. It takes a weighted average of the unsmoothed estimates $P_1$, $P_2$, ... of each order:

  $$P(w \mid h) = \lambda_1 P_1 + \lambda_2 P_2 + \lambda_3 P_3$$

  The weights add up to 1, so the result is still a distribution. Unlike add-$k$, it tells unseen n-grams apart: a
  common word gets more than a rare one. Courses number the weights both ways round, so check which is the unigram's.
defaults:
  kind: ngram-probability
  smoothing: interpolation
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
problems:
  - title: Two unseen bigrams get different shares
    weights: {unigram: 0.2, bigram: 0.8}
    events: [tea | drink, hot | drink]
  - title: From estimates that are given
    probabilities: {food: 0.01, food | chinese: 0.5, food | want chinese: 0.8}
    weights: {unigram: 0.1, bigram: 0.3, trigram: 0.6}
    events: [food | want chinese]
  - title: A history that was never seen
    order: 3
    V_includes: [<s>, </s>]
    weights: {unigram: 0.2, bigram: 0.3, trigram: 0.5}
    events: [coffee | they drink]
    note: After this history the probabilities add up to only 0.5, because the trigram's weight goes unused.
