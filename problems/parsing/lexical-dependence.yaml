title: Lexical dependence
course: Natural Language Processing
exam: TEE
position: 310
intro: |
  In a PCFG the rule VP → V NP is chosen first and the verb afterwards, by a rule of its own. The two probabilities
  are simply multiplied, so the shape of a verb phrase cannot depend on its verb. This is **lexical independence**.

  Verbs are choosier than that: *take* wants an object, *come* a place, and *think* a whole clause. To capture it,
  give each node the **head word** of its phrase, as in VP(come), and count the rules of each head word apart.
  The price is sparse data, since every verb now needs counts of its own.
defaults: {kind: treebank-pcfg, context: head}
problems:
  - title: Two verbs in a small treebank
    treebank:
      - (VP (V come))
      - 3 x (VP (V come) (PP (P to) (NP (N class))))
      - 5 x (VP (V take) (NP (N notes)))
      - (VP (V take) (PP (P to) (NP (N drink))))
    estimate: [VP]
  - title: Four verbs in the Penn Treebank
    percentages:
      VP -> V: {come: 9.5, take: 2.6, think: 4.6, want: 5.7}
      VP -> V NP: {come: 1.1, take: 32.1, think: 0.2, want: 13.9}
      VP -> V PP: {come: 34.5, take: 3.1, think: 7.1, want: 0.3}
      VP -> V SBAR: {come: 6.6, take: 0.3, think: 73.0, want: 0.2}
    note: >
      The figures are from Manning and Schütze, *Foundations of Statistical Natural Language Processing*, Table 12.2.
      No single number for VP → V SBAR can suit both *think* and *want*.
  - title: A common verb outweighs a rare one
    percentages:
      VP -> V NP: {say: 10, devour: 95}
      VP -> V SBAR: {say: 70, devour: 0}
    totals: {say: 980, devour: 20}
    find: [rules, plain_rules]
    note: >
      With these invented figures, the plain PCFG is almost the grammar of *say*. It therefore expects a clause after
      *devour*, which never takes one, far more than the object that *devour* nearly always has.
