title: The probability of a sentence
course: Natural Language Processing
exam: TEE
position: 203
defaults:
  kind: sentence-probability
  corpus: |
    John read Moby Dick
    Mary read a different book
    She read a book by Cher
problems:
  - title: Unseen bigrams rule a sentence out
    sentences: [John read a book, Cher read a book]
  - title: Smoothing lets it back in
    smoothing: add-one
    V_includes: []
    sentences: [Cher read a book]
    note: Here $V$ counts only the words, as some courses do. Counting a marker would enlarge every denominator.
  - title: From given probabilities, without markers
    probabilities: {i: 0.05, want | i: 0.33, english | want: 0.0011, food | english: 0.5}
    markers: none
    sentences: [i want english food]
