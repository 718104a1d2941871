title: Inside and outside probabilities
course: Natural Language Processing
exam: TEE
position: 308
defaults:
  kind: inside-outside
  grammar: |
    S -> NP VP [1]
    VP -> V NP [0.7] | VP PP [0.3]
    NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
    PP -> P NP [1]
    V -> saw [1]
    P -> with [1]
problems:
  - title: Up the chart, and down again
    sentence: astronomers saw stars with ears
    note: |
      The entries NP[2,2] and S[1,3] have inside values but no outside ones. They can be built, but no parse of the
      whole sentence uses them.
  - title: How far to believe in each phrase
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.8] | Aux VP [0.2]
      NP -> Adj NP [0.1] | they [0.4] | planes [0.5]
      V -> are [0.5] | flying [0.5]
      Aux -> are [1]
      Adj -> flying [1]
    sentence: they are flying planes
    find: [posteriors, expected_counts]
    note: |
      To train the grammar, add up such counts over many sentences, and divide each by the total for its left side.
      Repeating this never lowers the probability of the sentences.
  - title: A sum with no end
    grammar: |
      S -> NP VP [1]
      NP -> N [0.8] | she [0.2]
      N -> NP [0.25] | birds [0.75]
      VP -> sing [1]
    sentence: birds sing
    find: [inside, sentence_probability]
    note: |
      The best tree alone has only $0.6$. Each turn round the cycle multiplies that by $0.8 \times 0.25 = 0.2$, so
      the total is the geometric series $0.6\,(1 + 0.2 + 0.2^2 + \dots)$, which also comes to $0.75$.
