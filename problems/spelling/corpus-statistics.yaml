title: Tokens, types and hapaxes
course: Natural Language Processing
exam: TEE
position: 400
defaults: {kind: corpus-statistics}
problems:
  - title: What counts as one word
    corpus:
      - The rain fell, and the river rose.
      - The river took the bridge.
    lowercase: true
  - title: A bigram stays inside its sentence
    corpus:
      - we sing and we dance
      - they sing and we clap
    order: 2
    find: [tokens, types, type_token_ratio]
  - title: Markers add bigrams
    corpus:
      - we sing and we dance
      - they sing and we clap
      - we dance
    order: 2
    markers: both
    find: [ngrams, tokens]
