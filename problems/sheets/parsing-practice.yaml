title: Practice with probabilistic parsing
type: practice
course: Natural Language Processing
exam: TEE
intro: Work each question by hand before you look at its solution. Draw every tree that you are asked for.
defaults: {random: true}
problems:
  - {id: normal-form, kind: cnf, showing: unit-chain, marks: 5}
  - {id: two-trees, kind: tree-probability, marks: 4}
  - {id: best-tree, kind: cyk, showing: two-parses, marks: 8}
  - {id: two-best, kind: cyk, showing: needs-unit-rule, n_best: 2, marks: 10}
  - {id: inside-outside, kind: inside-outside, marks: 8}
  - {id: treebank, kind: treebank-pcfg, marks: 4}
  - {id: heads, kind: lexicalized, marks: 6}
  - {id: evaluation, kind: parseval, marks: 4}
