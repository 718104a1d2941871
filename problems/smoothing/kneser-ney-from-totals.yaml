title: Kneser-Ney from stated totals
course: Natural Language Processing
exam: TEE
topic: Smoothing & perplexity
position: 218
intro: |
  A question on Kneser-Ney smoothing often gives no corpus, only a few totals. The work is then to put each total in
  its place. For a word $w$ after the word $h$, interpolated Kneser-Ney is

  $$P(w \mid h) = \frac{\max(c(h\,w) - d, 0)}{c(h)} + \lambda(h)\,P_{\text{cont}}(w)$$

  $$\lambda(h) = \frac{d\,T(h)}{c(h)}, \qquad P_{\text{cont}}(w) = \frac{N_{1+}(\bullet\,w)}{N_{1+}(\bullet\,\bullet)}$$

  The two counts $c$ are of **tokens**. The other three are of **types**: $T(h)$ different words follow $h$,
  $N_{1+}(\bullet\,w)$ different words come before $w$, and there are $N_{1+}(\bullet\,\bullet)$ different bigrams.
defaults:
  kind: formula
  given: {c_h: 20, T: 8, B: 500, d: 0.75}
  symbols:
    c_hw: {latex: 'c(h\,w)', meaning: the count of the bigram}
    c_h: {latex: c(h), meaning: the count of the history}
    T: {latex: T(h), meaning: the different words after the history}
    A: {latex: 'N_{1+}(\bullet\,w)', meaning: the different words before the word}
    B: {latex: 'N_{1+}(\bullet\,\bullet)', meaning: the different bigrams}
    d: the discount
    P_disc: the discounted estimate
    lambda: {latex: \lambda(h), meaning: the mass set aside}
    P_cont: {latex: 'P_{\text{cont}}(w)', meaning: the continuation probability}
    P: {latex: P(w \mid h), meaning: the smoothed probability}
  steps:
    - title: Discount the bigram
      formula: P_disc = max(c_hw - d, 0) / c_h
      why: A seen bigram gives up $d$ of its count, and an unseen one has nothing to give.
      mistakes:
        - {formula: c_hw / c_h, because: Take the discount off the count first.}
        - {formula: (c_hw - d) / c_h, because: A discounted count never goes below 0.}
    - title: Find the mass set aside
      formula: lambda = d * T / c_h
      why: Each different word after the history has given up $d$.
      mistakes:
        - {formula: d / c_h, because: "The discount is taken from every word seen after the history, so multiply by $T(h)$."}
    - title: Find the continuation probability
      formula: P_cont = A / B
      why: This is the share of the different bigrams that end in the word.
    - title: Put the parts together
      formula: P = P_disc + lambda * P_cont
      mistakes:
        - {formula: P_disc, because: "In interpolated Kneser-Ney every word gets a share of the mass set aside."}
problems:
  - title: A seen bigram
    question: >
      A corpus has 500 different bigrams. The word *green* occurs 20 times, followed by 8 different words, and 5 of
      those times by *tea*. The word *tea* follows 10 different words. Find $P(\text{tea} \mid \text{green})$ by
      interpolated Kneser-Ney smoothing with discount 0.75, leaving the continuation probability undiscounted.
    given: {c_hw: 5, A: 10}
  - title: An unseen bigram
    question: >
      In the same corpus *house* follows 25 different words, but never *green*. Find
      $P(\text{house} \mid \text{green})$ under the same model.
    given: {c_hw: 0, A: 25}
    note: All of this probability comes from the variety of words that *house* follows. Its own frequency plays no part.
