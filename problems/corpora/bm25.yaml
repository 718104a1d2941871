title: Scoring a document with BM25
course: Natural Language Processing
exam: TEE
topic: Corpora and retrieval
position: 603
intro: |
  **BM25** scores a document by adding up a weight for each term of the query. The weight is high when the term is
  rare in the collection, which its inverse document frequency (idf) measures, and when its count $f$ in the document
  is high.

  $$\text{weight} = \text{idf} \times \frac{f\,(k_1 + 1)}{f + K}, \qquad K = k_1 \left(1 - b + b\,\frac{L}{L_{\text{avg}}}\right)$$

  Each repeat of a term adds less than the one before, and the fraction never reaches $k_1 + 1$. A long document
  holds more of every word, so $K$ grows with the length $L$ and marks it down. Books differ on the idf and on the
  factor $k_1 + 1$, so check which the question uses.
defaults:
  kind: formula
  given: {N: 1000, L_avg: 100, k_1: 1.2, b: 0.75}
  symbols:
    N: the number of documents
    n: the number of documents that hold the term
    f: the term's count in the document
    L: the document's length
    L_avg: the average length
    k_1: how long repeats keep counting
    b: how much length matters
    idf: the inverse document frequency
    K: the allowance for length
    t: the weight of the count
    S: the document's score
problems:
  - title: A query of one term
    question: >
      In a collection of 1000 documents of average length 100, the term *parser* is in 10 documents. It occurs 3 times
      in a document of length 200. Find that document's BM25 score for the query *parser*. Use $k_1 = 1.2$, $b = 0.75$
      and $\text{idf} = \log_{10}(N / n)$, and keep the factor $k_1 + 1$.
    given: {n: 10, f: 3, L: 200}
    steps:
      - &idf
        title: Measure the rarity
        formula: idf = log10(N / n)
        why: The fewer documents hold a term, the more a match on it tells us.
        mistakes:
          - {formula: ln(N / n), because: The question asks for logarithms to base 10.}
      - &length
        title: Allow for the length
        formula: K = k_1 * (1 - b + b * (L / L_avg))
        why: A document of average length has $K = k_1$, and a longer one has more.
        mistakes:
          - formula: k_1 * (1 - b + b * (L_avg / L))
            because: The document's own length goes on top, so that a long document is marked down.
      - &count
        title: Weigh the count
        formula: t = f * (k_1 + 1) / (f + K)
        why: The count is both above and below the line, so its weight levels off.
      - {title: Multiply by the idf, formula: S = idf * t}
  - title: A query of two terms
    question: >
      In the same collection, *parser* is in 10 documents and *language* is in 100. A document of length 100 has
      *parser* once and *language* 6 times. Find its score for the query *parser language*, with the same constants and
      the same form of BM25. Each list has *parser* first.
    given: {n: [10, 100], f: [1, 6], L: 100}
    steps:
      - *idf
      - {title: Allow for the length, formula: K = k_1 * (1 - b + b * (L / L_avg))}
      - *count
      - title: Add over the terms
        formula: S = dot(idf, t)
        why: Multiply each term's idf by the weight of its own count, and add.
        mistakes:
          - {formula: "dot(idf, f)", because: "BM25 uses the weight $t$, not the raw count."}
    note: One *parser* adds more to the score than all six occurrences of *language*.
