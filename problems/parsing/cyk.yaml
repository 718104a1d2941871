title: CYK recognition and parsing
course: Natural Language Processing
exam: TEE
position: 305
intro: |
  A sentence can have very many trees, but they share their parts. The **CYK algorithm** builds each part once. Its
  chart has a cell for every span of words, which holds the categories that can cover that span. A word's cell comes
  from the lexicon. A longer span gets $A$ if it splits into a $B$ and a $C$, and the grammar has the rule
  $A \to B\,C$. Short spans are filled first, so both halves are always ready.

  The sentence is accepted if the start symbol reaches the cell of the whole sentence. A **back-pointer** records how
  each entry was built, and following the pointers down gives the trees. For $n$ words there are about $n^2/2$ cells,
  each with fewer than $n$ splits, so the work grows as $n^3$.
defaults: {kind: cyk}
problems:
  - title: An ambiguous sentence
    grammar: &travel |
      S -> NP VP
      VP -> V NP | VP PP
      NP -> Det N | NP PP | she
      PP -> P NP
      Det -> the | a
      N -> ferry | map
      V -> found
      P -> on
    sentence: she found the map on the ferry
    find: [accepted, parses, trees]
    note: In one tree the finding happens on the ferry. In the other, it is the map that is on the ferry.
  - title: A sentence that is rejected
    grammar: *travel
    sentence: she found on the ferry
    layout: pyramid
    note: A chart can hold phrases and still hold no sentence. This verb needs an object before any PP.
  - title: Unit rules and a long rule
    grammar: |
      S -> NP VP | VP
      VP -> V NP | V NP PP
      NP -> Det N | N
      PP -> P NP
      Det -> the
      N -> book | flight | Houston
      V -> book
      P -> to
    sentence: book the flight to Houston
    indexing: fenceposts
    fill: column
    note: The last unit rule is applied in the cell of the whole sentence. Without it, the command would be rejected.
