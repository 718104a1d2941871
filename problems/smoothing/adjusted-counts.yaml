title: Adjusted counts and relative discounting
course: Natural Language Processing
exam: TEE
position: 206
defaults: {kind: adjusted-count, N: 20, V: 5}
problems:
  - title: A frequent word
    c: 10
  - title: A rare word
    question: >
      In the same corpus of $N = 20$ tokens and $V = 5$ types, another word is seen just once. Find its adjusted count
      under add-one smoothing. Does smoothing make the word more probable, or less?
    c: 1
    find: [original_probability, adjusted_count, probability]
  - title: An unseen word
    question: >
      A third word is among the $V = 5$ types, but is none of the $N = 20$ tokens. Find its adjusted count and its
      probability under add-one smoothing. Does it have a relative discount?
    c: 0
  - title: Adding less than one
    V: 7
    c: 8
    k: 0.1
    note: A small $k$ moves little mass. With $k = 1$ this word would keep only $5/6$ of its count.
