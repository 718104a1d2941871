title: Heaps' law
course: Natural Language Processing
exam: TEE
topic: Corpora and retrieval
position: 602
intro: |
  A **token** is one occurrence of a word, and a **type** is a word however often it occurs. As a corpus grows, new
  types keep turning up, but ever more slowly. **Heaps' law** estimates the number of types $V$ in $N$ tokens.

  $$V = k\,N^b$$

  The constants $k$ and $b$ depend on the language and the kind of text. Since $b$ lies between 0 and 1, the
  vocabulary grows more slowly than the corpus and yet never stops growing. New text will always hold unknown words.
defaults:
  kind: formula
  symbols:
    N: the number of tokens
    V: the number of types
    k: the constant factor
    b: the exponent
  steps:
    - title: Apply Heaps' law
      formula: V = k * N^b
      why: The power applies to $N$ alone, and $k$ multiplies the result.
      mistakes:
        - {formula: (k * N)^b, because: "Raise only $N$ to the power, and then multiply by $k$."}
        - {formula: k * N * b, because: "The exponent is a power, not a factor."}
problems:
  - title: The size of a vocabulary
    question: A corpus has 40,000 tokens. Estimate its number of types by Heaps' law, with $k = 30$ and $b = 0.5$.
    given: {N: 40000, k: 30, b: 0.5}
  - title: How much text is needed?
    question: With the same $k = 30$ and $b = 0.5$, how many tokens does it take to reach 12,000 types?
    given: {N: unknown, k: 30, b: 0.5}
    such_that: {V: 12000}
    note: Twice the vocabulary of the first example takes four times the text.
  - title: Fitting the law to two counts
    question: >
      The first 10,000 tokens of a corpus hold 2000 types, and the first 160,000 hold 16,000. Find the constants of
      Heaps' law.
    given: {N_1: 10000, V_1: 2000, N_2: 160000, V_2: 16000}
    symbols:
      N_1: the tokens in the smaller sample
      V_1: its types
      N_2: the tokens in the larger sample
      V_2: its types
      k: the constant factor
      b: the exponent
    steps:
      - title: Find the exponent
        formula: b = log2(V_2 / V_1) / log2(N_2 / N_1)
        why: Dividing one count by the other removes $k$ and leaves $V_2 / V_1 = (N_2 / N_1)^b$. Take logarithms, in any base.
        mistakes:
          - formula: (V_2 / V_1) / (N_2 / N_1)
            because: The exponent is a power, so divide the logarithms of the ratios.
      - title: Find the factor
        formula: k = V_1 / N_1^b
        why: Put the exponent back into the law. Either sample gives the same $k$.
    find: [b, k]
