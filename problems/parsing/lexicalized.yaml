title: Lexicalized models
course: Natural Language Processing
exam: TEE
position: 311
defaults:
  kind: lexicalized
  heads: {S: [VP], VP: [V]}
  treebank:
    - (S (NP (Pron he)) (VP (V likes) (NP (Pron her))))
    - (S (NP (Pron he)) (VP (V likes) (NP (N Mary))))
    - (S (NP (Pron she)) (VP (V likes) (NP (Pron him))))
    - (S (NP (N John)) (VP (V knows) (NP (Pron her))))
  trees:
    - (S (NP (Pron he)) (VP (V likes) (NP (Pron her))))
    - (S (NP (Pron her)) (VP (V likes) (NP (Pron he))))
problems:
  - title: “He likes her” ties with “her likes he”
    model: head
    note: >
      The subject's parent is S(likes) and the object's is VP(likes). Both have the head word *likes*, which is all
      that this model looks at, so the two pronouns can change places at no cost.
  - title: The parent's category breaks the tie
    model: head-and-parent
    note: >
      Subjects are now counted under S and objects under VP. The same split makes every count smaller, so a real
      parser mixes these estimates with those of the simpler model.
