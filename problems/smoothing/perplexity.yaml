title: Perplexity and cross-entropy
course: Natural Language Processing
exam: TEE
position: 217
defaults:
  kind: perplexity
  corpus: |
    there is a big garden
    children play in a garden
    they play inside beautiful garden
problems:
  - title: A bigram model on one sentence
    sentences: [they play in a big garden]
    find: [perplexity, cross_entropy]
  - title: Perplexity as a number of choices
    probabilities: {red: 0.8, green: 0.1, blue: 0.1}
    markers: none
    sentences: [red red red red blue]
    note: >
      A model that thought the three colours equally likely would have a perplexity of 3. This one does better because
      it expects *red*, and the text agrees.
  - title: One unseen bigram
    sentences: [children play inside a garden]
    note: This is why a model is smoothed before it is tested on new text.
  - title: The same text after smoothing
    smoothing: add-one
    sentences: [children play inside a garden]
    note: >
      The perplexity is finite now, but the seen bigrams have paid for it. A model that guessed evenly among the 12
      types would have a perplexity of 12.
