title: Softmax with a temperature
course: Natural Language Processing
exam: TEE
topic: Neural networks
position: 704
intro: |
  A language model gives each word a score $z_i$, its **logit**, and the **softmax** turns the scores into
  probabilities. Dividing the scores by a **temperature** $T$ first controls how bold the choice is.

  $$p_i = \frac{e^{z_i / T}}{\sum_j e^{z_j / T}}$$

  At $T = 1$ this is the plain softmax. A lower temperature widens the gaps between the scores, so the top word takes
  more of the probability. A higher one narrows them, and the words come closer to being equally likely. The ranking
  of the words never changes.
defaults:
  kind: formula
  symbols:
    z: the logits
    T: the temperature
    s: the list of scaled logits
    u: the list of their exponentials
    Z: the total
    p: the probabilities
  steps:
    - title: Divide by the temperature
      formula: s = z / T
      mistakes:
        - {formula: z * T, because: "The logits are divided by the temperature, not multiplied."}
        - {formula: z, because: "Dividing after the exponentials has no effect, since $T$ then cancels. Divide the logits."}
    - title: Take the exponentials
      formula: u = exp(s)
      why: This makes every score positive, and keeps their order.
    - {title: Add them up, formula: Z = sum(u)}
    - title: Divide by the total
      formula: p = u / Z
      why: Now they add up to 1.
problems:
  - title: A low temperature
    question: Three words have the logits 2, 1 and 0. Find their probabilities under a softmax with temperature 0.5.
    given: {z: [2, 1, 0], T: 0.5}
    note: The plain softmax gives the top word about 0.67, so the low temperature has made it more likely.
  - title: A high temperature
    question: Find the probabilities for the same logits at temperature 2.
    given: {z: [2, 1, 0], T: 2}
    note: The top word still leads, but sampling now picks another word about half the time.
  - title: Which temperature?
    question: >
      Two words have the logits 3 and 1. At which temperature does the softmax make the first word 4 times as probable
      as the second?
    given: {z_1: 3, z_2: 1, T: unknown}
    such_that: {R: 4}
    symbols:
      z_1: the first word's logit
      z_2: the second word's logit
      T: the temperature
      R: the ratio of their probabilities
    steps:
      - title: Divide one probability by the other
        formula: R = exp((z_1 - z_2) / T)
        why: The two have the same denominator, which cancels, so only the gap between the logits matters.
