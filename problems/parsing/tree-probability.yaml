title: PCFGs and the probability of a tree
course: Natural Language Processing
exam: TEE
position: 301
intro: |
  A **probabilistic context-free grammar** (PCFG) gives each rule a probability. $P(A \to \gamma)$ is the chance
  that an $A$ is rewritten as $\gamma$, so the rules of one category add up to 1.

  By the chain rule, a tree's probability is a product in which each rule is conditioned on all the rules before
  it. No treebank is large enough to estimate that. So a PCFG makes an **independence assumption**: the rule at a
  node depends on that node's category, and on nothing else. What is left is a plain product, with $n(r)$ the number
  of times that the tree uses the rule $r$:

  $$P(t) = \prod_r P(r)^{n(r)}$$

  The tree includes its words, so this is also the joint probability $P(t, s)$ of tree and sentence. To choose
  among a sentence's trees it is enough to compare these products, since $P(t \mid s)$ divides each by the same $P(s)$.

  The assumption has a price. A rule cannot see where in the tree it is, nor which words are near it.
defaults: {kind: tree-probability}
problems:
  - title: Two readings of one sentence
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.7] | VP PP [0.3]
      NP -> NP PP [0.4] | N [0.6]
      PP -> P NP [1]
      N -> Mary [0.4] | books [0.4] | cash [0.2]
      V -> bought [1]
      P -> with [1]
    trees: &readings
      - (S (NP (N Mary)) (VP (V bought) (NP (NP (N books)) (PP (P with) (NP (N cash))))))
      - (S (NP (N Mary)) (VP (VP (V bought) (NP (N books))) (PP (P with) (NP (N cash)))))
    note: |
      The grammar prefers the reading in which the books come with cash, though a reader takes the cash to be what Mary
      paid with. The words cancel, so this grammar attaches every such phrase in the same way.
  - title: How likely must a rule be for its reading to win?
    grammar: |
      S -> NP VP [1]
      VP -> V NP [1-p] | VP PP [p]
      NP -> NP PP [0.4] | N [0.6]
      PP -> P NP [1]
      N -> Mary [0.4] | books [0.4] | cash [0.2]
      V -> bought [1]
      P -> with [1]
    trees: *readings
  - title: The same rules in another order
    grammar: |
      S -> NP VP [1]
      VP -> V NP [1]
      NP -> Pron [0.4] | N [0.6]
      Pron -> he [0.7] | her [0.3]
      N -> Mary [1]
      V -> likes [1]
    trees:
      - (S (NP (Pron he)) (VP (V likes) (NP (Pron her))))
      - (S (NP (Pron her)) (VP (V likes) (NP (Pron he))))
    note: |
      Only the first is English, but the rule for a pronoun cannot see whether it is in the subject or the object.
      Conditioning on the parent's category, or on head words, gives it that context.
