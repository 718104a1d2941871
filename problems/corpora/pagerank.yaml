title: One round of PageRank
course: Natural Language Processing
exam: TEE
topic: Corpora and retrieval
position: 604
intro: |
  Picture a reader who wanders the web. With probability $d$, the **damping factor**, she follows one of the links on
  her page, and otherwise she jumps to any of the $N$ pages. A page's **PageRank** is the share of her time that she
  spends on it.

  To find it, start with equal ranks and update them in rounds. Each page $q$ splits its rank $r_q$ evenly among its
  $L_q$ outgoing links, and each page $p$ collects from the pages that link to it.

  $$r'_p = \frac{1 - d}{N} + d \sum_{q \to p} \frac{r_q}{L_q}$$

  In this form the ranks add up to 1, provided that every page has an outgoing link. Some books leave out the
  division by $N$, and their ranks add up to $N$.
defaults: {kind: formula}
problems:
  - title: The new rank of one page
    question: >
      A web has 5 pages, whose ranks add up to 1. Only A and B link to page C. Page A has rank 0.3 and 3 outgoing
      links, and B has rank 0.4 and 2 outgoing links. Find the rank of C after one round, with damping factor 0.85.
    given: {N: 5, d: 0.85, r_A: 0.3, L_A: 3, r_B: 0.4, L_B: 2}
    symbols:
      N: the number of pages
      d: the damping factor
      r_A: the rank of A
      L_A: the links out of A
      r_B: the rank of B
      L_B: the links out of B
      s: the rank that arrives by links
      r_new: {latex: "r'_C", meaning: C's new rank}
    steps:
      - title: Collect from the incoming links
        formula: s = r_A / L_A + r_B / L_B
        why: Page C gets one share from each page that links to it.
        mistakes:
          - {formula: r_A + r_B, because: A page splits its rank among all its outgoing links.}
      - title: Mix in the random jump
        formula: r_new = (1 - d) / N + d * s
        mistakes:
          - {formula: 1 - d + d * s, because: "The ranks add up to 1, so the jump is shared among all $N$ pages."}
  - title: Every page at once
    question: >
      A web has three pages. A links to B and C, B links to C, and C links to A. Their ranks are now 0.5, 0.3 and 0.2.
      Find the ranks after one more round with damping factor 0.85, updating every page from the old ranks. In $M$,
      each column shows how one page splits its rank, and the pages are in the order A, B, C.
    given:
      N: 3
      d: 0.85
      M: [[0, 0, 1], [0.5, 0, 0], [0.5, 1, 0]]
      r: [0.5, 0.3, 0.2]
    symbols:
      N: the number of pages
      d: the damping factor
      M: the link matrix
      r: the old ranks
      v: the rank that arrives by links
      r_new: {latex: "r'", meaning: the new ranks}
    steps:
      - title: Pass the ranks along the links
        formula: v = M @ r
        why: Each row of $M$ holds the shares that one page receives.
        mistakes:
          - {formula: transpose(M) @ r, because: "A page gains from the links into it, not from those out of it."}
      - title: Mix in the random jump
        formula: r_new = (1 - d) / N + d * v
    note: The new ranks still add up to 1. Page C has two incoming links, and now leads.
