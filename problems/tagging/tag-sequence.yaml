title: The probability of a tag sequence
course: Natural Language Processing
exam: TEE
position: 502
defaults: {kind: tag-sequence}
problems:
  - title: Two readings of one sentence
    transitions:
      <s>: {N: 0.7, V: 0.3}
      N: {N: 0.4, V: 0.6}
      V: {N: 0.8, V: 0.2}
    emissions:
      N: {guards: 0.3, watch: 0.4, plays: 0.3}
      V: {guards: 0.2, watch: 0.2, plays: 0.1}
    sentence: guards watch plays
    taggings: [N V N, N N V]
    note: The second reading has the better emission for *watch*, and still loses.
  - title: One unseen pair rules a tagging out
    tagged: |
      dogs/N watch/V ducks/N
      ducks/N swim/V
      watch/V the/D watch/N
      the/D dogs/N watch/V
    sentence: the ducks watch
    taggings: [D N V, D N N]
