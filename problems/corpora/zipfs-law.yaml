title: Zipf's law
course: Natural Language Processing
exam: TEE
topic: Corpora and retrieval
position: 601
intro: |
  List the words of a corpus from the most frequent down, and call a word's place in the list its **rank** $r$.
  **Zipf's law** says that its frequency $f$ falls as a power of the rank.

  $$f = \frac{C}{r^s}$$

  The constant $C$ is the frequency of the top word. The exponent $s$ is usually close to 1, so the second word is
  half as frequent as the first, and the tenth a tenth as frequent. A few words make up much of any text, and most
  words are rare.
defaults: {kind: formula}
problems:
  - title: From one word to another
    question: >
      A corpus follows Zipf's law with exponent 1. The word of rank 4 occurs 1500 times. How often does the word of
      rank 20 occur?
    given: {r_1: 4, f_1: 1500, r_2: 20}
    symbols:
      C: the frequency of the top word
      r_1: the rank of the known word
      f_1: its frequency
      r_2: the rank of the other word
      f_2: the other word's frequency
    steps:
      - title: Find the constant
        formula: C = f_1 * r_1
        why: With exponent 1, frequency times rank is the same for every word.
        mistakes:
          - {formula: f_1, because: "The known word is not the top word, so multiply by its rank."}
      - title: Divide by the new rank
        formula: f_2 = C / r_2
    note: Five times the rank gives a fifth of the frequency.
  - title: Which rank has this frequency?
    question: >
      A corpus follows Zipf's law with exponent 1, and its top word occurs 6000 times. What is the rank of a word
      that occurs 40 times?
    given: {C: 6000, r: unknown}
    such_that: {f: 40}
    symbols: {C: the frequency of the top word, r: the word's rank, f: the word's frequency}
    steps:
      - {title: Write down the law, formula: f = C / r}
  - title: Finding the exponent
    question: >
      In another corpus the word of rank 2 occurs 800 times, and the word of rank 8 occurs 100 times. Find the
      exponent of Zipf's law that fits both.
    given: {r_1: 2, f_1: 800, r_2: 8, f_2: 100}
    symbols:
      r_1: the first word's rank
      f_1: its frequency
      r_2: the second word's rank
      f_2: its frequency
      s: the exponent
    steps:
      - title: Compare the two words
        formula: s = log2(f_1 / f_2) / log2(r_2 / r_1)
        why: Dividing one frequency by the other removes $C$ and leaves $f_1 / f_2 = (r_2 / r_1)^s$. Take logarithms, in any base.
        mistakes:
          - formula: (f_1 / f_2) / (r_2 / r_1)
            because: The exponent is a power, so divide the logarithms of the ratios.
          - formula: log2(f_1 / f_2) / log2(r_1 / r_2)
            because: Frequency falls as rank rises, so the two ratios go opposite ways.
    note: With logarithms on both axes, frequency against rank is a straight line of slope $-s$.
