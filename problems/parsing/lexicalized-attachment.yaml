title: Attachment with and without head words
course: Natural Language Processing
exam: TEE
position: 312
intro: |
  In “read books on birds” the phrase *on birds* may belong to the verb or to the noun. The two trees have the same
  words, so in a plain PCFG the word rules cancel and only the phrase rules differ. Whichever attachment wins for one
  sentence of this shape wins for all of them, whatever they mean.

  A **lexicalized** model chooses each rule knowing the head word of its phrase. It can learn that *put* needs a
  place while *read* does not, and that *books* are often about something. The examples score the same two trees
  on the same treebank, first without head words and then with them.
defaults:
  kind: lexicalized
  treebank:
    - 5 x (VP (V put) (NP (N cups)) (PP (P on) (NP (N shelves))))
    - 4 x (VP (V read) (NP (NP (N books)) (PP (P on) (NP (N birds)))))
    - (VP (V read) (NP (N books)) (PP (P on) (NP (N trains))))
  trees:
    - (VP (V read) (NP (N books)) (PP (P on) (NP (N birds))))
    - (VP (V read) (NP (NP (N books)) (PP (P on) (NP (N birds)))))
problems:
  - title: A plain PCFG follows the majority
    model: pcfg
    note: The reader is left sitting on the birds. Five of the six uses of VP → V NP PP came from *put*.
  - title: Head words turn the choice round
    model: head
    note: >
      Counted apart from *put*, *read* takes a PP of its own only once in five times. The model still does not know
      what makes *birds* a topic and *trains* a place: it links each of them only to *on*.
