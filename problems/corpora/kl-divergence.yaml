title: KL divergence
course: Natural Language Processing
exam: TEE
topic: Corpora and retrieval
position: 605
intro: |
  Suppose that words really follow the distribution $p$, and we model them with $q$. The **Kullback-Leibler (KL)
  divergence** is the price of the wrong model: the extra bits that it needs for each word, on average.

  $$D(p \parallel q) = \sum_i p_i \log_2 \frac{p_i}{q_i}$$

  It is 0 when the two agree, and positive otherwise. It is not a distance, since swapping $p$ and $q$ usually changes
  it. If $q$ gives 0 to a word that can occur, the divergence is infinite, which is one reason to smooth a model.
defaults:
  kind: formula
  given:
    p: [1/2, 1/4, 1/8, 1/8]
    q: [1/8, 1/2, 1/4, 1/8]
problems:
  - title: The price of a wrong model
    question: >
      Four words have the true probabilities $p$, and a model gives them the probabilities $q$. Find
      $D(p \parallel q)$ in bits, that is, with logarithms to base 2.
    symbols:
      p: the true distribution
      q: the model
      D: {latex: 'D(p \parallel q)', meaning: the divergence}
    steps:
      - title: Average the log ratios
        formula: D = sum(p * log2(p / q))
        why: Each word's log ratio is weighted by how often the word really occurs.
        mistakes:
          - {formula: sum(p * ln(p / q)), because: "Natural logarithms give nats. For bits, use base 2."}
          - {formula: sum(p * log2(q / p)), because: "The true probability goes on top. A divergence is never negative."}
    note: A single term can be negative, as two are here, but the sum cannot.
  - title: The other way round
    question: For the same two distributions, find $D(q \parallel p)$ in bits.
    symbols:
      p: the true distribution
      q: the model
      R: {latex: 'D(q \parallel p)', meaning: the reverse divergence}
    steps:
      - title: Swap the two distributions
        formula: R = sum(q * log2(q / p))
        why: The distribution that is named first gives the weights, and goes on top.
        mistakes:
          - {formula: sum(p * log2(q / p)), because: "The weights change too: they now come from $q$."}
    note: This is not the answer of the first example, so the order matters.
  - title: From cross-entropy and entropy
    question: >
      For the same two distributions, find the entropy of $p$ and the cross-entropy of the model $q$ on $p$, in bits.
      Use them to find $D(p \parallel q)$ again.
    symbols:
      p: the true distribution
      q: the model
      H: {latex: H(p), meaning: the entropy}
      X: {latex: "H(p, q)", meaning: the cross-entropy}
      D: {latex: 'D(p \parallel q)', meaning: the divergence}
    steps:
      - title: Find the entropy
        formula: H = -sum(p * log2(p))
        why: This is the cost of a word under the true distribution, and no model does better.
      - title: Find the cross-entropy
        formula: X = -sum(p * log2(q))
        why: The words still come from $p$, but the model sets their cost.
        mistakes:
          - {formula: -sum(q * log2(p)), because: "The weights come from $p$, and the model goes inside the logarithm."}
      - {title: Subtract, formula: D = X - H}
    find: [H, X, D]
    note: The entropy does not depend on the model, so lowering the cross-entropy lowers the divergence by as much.
