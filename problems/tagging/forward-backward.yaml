title: The forward and backward algorithms
course: Natural Language Processing
exam: TEE
position: 504
defaults:
  kind: forward-backward
  transitions:
    <s>: {N: 0.7, V: 0.3}
    N: {N: 0.4, V: 0.6}
    V: {N: 0.8, V: 0.2}
  emissions:
    N: {guards: 0.3, watch: 0.4, plays: 0.3}
    V: {guards: 0.2, watch: 0.2, plays: 0.1}
problems:
  - title: The probability of a sentence
    sentence: guards watch plays
    note: This is the sum over all eight tag sequences, found with six cells.
  - title: How sure is each tag?
    sentence: watch plays
    find: posteriors
