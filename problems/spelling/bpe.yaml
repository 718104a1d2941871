title: Byte-pair encoding
course: Natural Language Processing
exam: TEE
position: 403
defaults: {kind: bpe}
problems:
  - title: Learning a stem and an ending
    counts: {low: 5, lowest: 2, newer: 6, wider: 3, new: 2}
    merges: 8
    segment: [newer, lower]
  - title: The order of the merges decides
    counts: {at: 6, ate: 3, tea: 2, ten: 3}
    merges: 2
    end: none
    segment: [ate]
    find: [merged, segments]
    note: Both at and te are in the vocabulary. The merge that was learnt first takes the t of ate.
  - title: From a text, with a mark at the start
    corpus: set new new renew reset renew
    start: _
    vocabulary_size: 12
    segment: [newest]
