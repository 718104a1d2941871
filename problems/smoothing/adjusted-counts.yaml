title: Adjusted counts and relative discounting
course: Natural Language Processing
exam: TEE
defaults: {kind: adjusted-count, N: 20, V: 5}
problems:
  - title: A frequent word
    c: 10
  - title: A rare word
    c: 1
    find: [original_probability, adjusted_count, probability]
  - title: An unseen word
    c: 0
  - title: Adding less than one
    V: 7
    c: 8
    k: 0.1
    note: A small $k$ moves little mass. With $k = 1$ this word would keep only $5/6$ of its count.
