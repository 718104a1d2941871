title: Structural dependence
course: Natural Language Processing
exam: TEE
position: 309
intro: |
  A PCFG multiplies rule probabilities, and so assumes that a node is rewritten in the same way wherever it stands.
  This is **structural independence**. It says, for one thing, that a noun phrase is as likely to be a pronoun when
  it is the subject as when it is the object.

  English does not behave so. A subject tends to name something already known, and is often a pronoun; an object
  tends to bring in something new, and is often long. The position shows in the parent: a subject NP hangs from S,
  and an object NP from VP. Write them NP^S and NP^VP, and count the two apart. This **parent annotation** gives a
  grammar that is still a PCFG, with more categories, so the same parser works on it.
defaults: {kind: treebank-pcfg, context: parent}
problems:
  - title: Subjects and objects in a small treebank
    treebank:
      - 3 x (S (NP (Pron he)) (VP (V likes) (NP (N Mary))))
      - (S (NP (Pron he)) (VP (V likes) (NP (Pron her))))
      - 2 x (S (NP (Pron she)) (VP (V sings)))
      - (S (NP (N John)) (VP (V likes) (NP (N Mary))))
      - (S (NP (N Mary)) (VP (V sings)))
    estimate: [NP]
  - title: Subjects and objects in the Penn Treebank
    percentages:
      NP -> Pron: {S: 13.7, VP: 2.1}
      NP -> Det NN: {S: 5.6, VP: 4.6}
      NP -> NP SBAR: {S: 0.5, VP: 2.6}
      NP -> NP PP: {S: 5.6, VP: 14.1}
    note: >
      The figures are from Manning and Schütze, *Foundations of Statistical Natural Language Processing*, Table 12.3.
      A pronoun is over six times as likely in a subject, while both kinds of long NP favour the object.
      Only Det NN comes near to being independent of its position.
  - title: Different counts, the same probabilities
    counts:
      PP -> P NP: {VP: 54, NP: 36}
      PP -> P S: {VP: 6, NP: 4}
    note: >
      Independence is about shares, not counts. Here splitting PP by its parent would double its rules and
      gain nothing.
