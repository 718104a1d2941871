title: Skip-gram with negative sampling
course: Natural Language Processing
exam: TEE
position: 554
defaults: {kind: skip-gram}
problems:
  - title: Pairs from a window
    sentence: old boats need fresh paint
    window: 2
  - title: One step of training
    word: [0.5, -0.2]
    context: [0.4, 0.3]
    negatives: [[0.6, -0.5]]
    learning_rate: 0.5
  - title: One noise word causes most of the loss
    word: [1, 0.5, -1]
    context: [1, 1, -0.5]
    negatives: [[-1, 0, 1], [0.5, 1, -1]]
