title: Vector similarity
course: Natural Language Processing
exam: TEE
position: 552
defaults: {kind: similarity}
problems:
  - title: A longer text is not a closer one
    texts:
      query: cheap flights London
      A: cheap London flights today
      B: London hotels London buses London parks cheap hotels
  - title: An analogy, by distance
    vectors:
      man: [3, 1, 0]
      king: [3, 1, 4]
      woman: [1, 4, 0]
      prince: [3, 2, 3]
      queen: [1, 3, 4]
      girl: [1, 4, 1]
    analogy: [man, king, woman]
    measure: euclidean
  - title: Sets of words
    texts:
      A: the dog chased the cat
      B: the cat chased a mouse
    measure: jaccard
    note: Who chased whom makes no difference to a set of words.
