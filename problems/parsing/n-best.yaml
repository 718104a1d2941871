title: The N best trees
course: Natural Language Processing
exam: TEE
position: 307
intro: |
  The most probable tree is not always the right one, so a parser often hands its $N$ best to a later stage. CYK needs
  one change for this: each entry becomes a **sorted list** of up to $N$ probabilities. A candidate joins the $i$-th
  item of one half to the $j$-th item of the other, and enters the list if there is room or if it beats the last item.

  The back-pointer grows to $(m, B, C, i, j)$, since it must also say which item of each half was used. Dividing a
  tree's probability by the sentence's gives its **share** $P(t \mid s)$, which says how sure the grammar is.
defaults: {kind: cyk}
problems:
  - title: Two readings, ranked
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.7] | VP PP [0.3]
      NP -> N [0.6] | NP PP [0.4]
      PP -> P NP [1]
      N -> Mary [0.2] | books [0.5] | cash [0.3]
      V -> bought [1]
      P -> with [1]
    sentence: Mary bought books with cash
    n_best: 2
    layout: rows
    find: [trees, probabilities, shares]
    note: The sensible reading, in which the cash pays for the books, comes second. A 1-best parser would have lost it.
  - title: A tie
    grammar: |
      NP -> NP NP [0.4] | bus [0.2] | stop [0.3] | sign [0.1]
    sentence: bus stop sign
    n_best: 2
    find: [trees, probabilities, sentence_probability]
    note: Both trees use the same rules, so no choice of probabilities could tell them apart.
