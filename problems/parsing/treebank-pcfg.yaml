title: Estimating a PCFG from a treebank
course: Natural Language Processing
exam: TEE
position: 302
defaults: {kind: treebank-pcfg}
problems:
  - title: A whole grammar from three trees
    treebank:
      - (S (NP (Pron she)) (VP (V reads) (NP (N novels))))
      - (S (NP (N Omar)) (VP (V reads)))
      - (S (NP (N Omar)) (VP (V writes) (NP (N novels))))
  - title: Repeated trees, and a rule that was never seen
    treebank:
      - 3 x (S (NP (N owls)) (VP (V hunt) (NP (N mice))))
      - 2 x (S (NP (N owls)) (VP (V hunt) (PP (P at) (NP (N night)))))
      - (S (NP (NP (N owls)) (PP (P in) (NP (N barns)))) (VP (V hunt) (NP (N mice))))
    estimate: [NP, VP, VP -> V]
    note: >
      This grammar calls “owls hunt” impossible, only because no such sentence happened to be collected.
      Real treebank grammars are smoothed for the same reason as n-gram models.
  - title: From counts alone
    counts:
      NP -> Det N: 90
      NP -> Pron: 60
      NP -> NP PP: 50
      VP -> V NP: 45
      VP -> V: 15
      VP -> V NP PP: 15
    note: >
      NP → NP PP is used more often than VP → V NP, yet is less probable. A rule is measured only against the other
      rules of its own category.
