title: Converting a PCFG
course: Natural Language Processing
exam: TEE
position: 304
intro: |
  When a grammar with probabilities is put into Chomsky normal form, each sentence must keep its probability as well
  as its place in the language. A tree's probability is the product of its rules, so whatever replaces a rule must
  multiply to the same number.

  A long rule that is **split** keeps its probability on the first part, and each helper's rule has 1. A rule that is
  **copied** up through a unit rule does the work of two, and gets their product. When an **empty** rule goes, its
  probability moves up into the rules that used it.
defaults: {kind: cnf}
problems:
  - title: Splitting a long rule
    form: extended
    grammar: |
      VP -> V NP PP PP [0.1] | V NP [0.9]
      NP -> N [1]
      PP -> P NP [1]
      V -> bought [1]
      N -> books [0.5] | cash [0.3] | Friday [0.2]
      P -> with [0.6] | on [0.4]
    note: A tree that used the long rule now has three factors in its place, and $0.1 \times 1 \times 1 = 0.1$.
  - title: Unit rules pass their probability on
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.6] | V NP 'to' NP [0.4]
      NP -> N [0.5] | Det N [0.3] | Mary [0.2]
      N -> letters [0.6] | friends [0.4]
      Det -> her [1]
      V -> sent [1]
    note: The rules of NP still add up to 1. That is a quick check on any conversion.
  - title: An empty rule with a probability
    grammar: |
      NP -> Det Adj N [1]
      Adj -> old [0.3] | red [0.1] | ε [0.6]
      Det -> the [1]
      N -> car [1]
    note: Check with *the old car*. It had probability $0.3$, and now has $0.4 \times 0.75 = 0.3$.
