title: Minimum edit distance
course: Natural Language Processing
exam: TEE
position: 401
defaults: {kind: edit-distance}
problems:
  - title: From intention to execution
    source: intention
    target: execution
    substitution: 2
  - title: Every edit costs 1
    source: leda
    target: deal
    find: [distance, alignments]
  - title: A slip of the fingers
    source: form
    target: from
    transposition: 1
    note: Without the swap, this common typing error would cost 2.
  - title: A recogniser's word error rate
    source: we sent the letter today
    target: we sand letter to day now
    unit: words
    find: [distance, error_rate]
