title: Stupid backoff
course: Natural Language Processing
exam: TEE
position: 211
intro: |
  With billions of words, careful discounting gains little. **Stupid backoff** uses the relative frequency of the
  longest n-gram that was seen. For each word of history that it gives up, going from $h$ to $h'$, it multiplies by a
  constant $\alpha$, usually 0.4:

  $$S(w \mid h) = \alpha\,S(w \mid h') \quad \text{if } c(h\,w) = 0$$

  Nothing is taken from the seen n-grams, so the results can add up to more than 1. They are **scores**: good for
  ranking words, but not probabilities.
defaults:
  smoothing: stupid-backoff
  order: 3
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
problems:
  - title: No step, one step and two steps down
    kind: ngram-probability
    events: [tea | they like, hot | they like, coffee | they like]
    note: The first score alone is 1, so these cannot be probabilities.
  - title: Predicting after an unseen history
    kind: next-word
    history: they drink
