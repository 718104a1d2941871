title: The tables of a hidden Markov model
course: Natural Language Processing
exam: TEE
position: 501
defaults: {kind: hmm-tables}
problems:
  - title: Both tables
    tagged: |
      dogs/N watch/V ducks/N
      ducks/N swim/V
      watch/V the/D watch/N
      the/D dogs/N watch/V
    note: The word *watch* has two tags, so its column of emissions need not add up to 1. Each row does.
  - title: Without an end marker
    tagged: |
      dogs/N watch/V ducks/N
      ducks/N swim/V
      watch/V the/D watch/N
      the/D dogs/N watch/V
    markers: start
    find: transitions
    note: A tag that ends a sentence is still counted below the line, so its row now falls short of 1.
