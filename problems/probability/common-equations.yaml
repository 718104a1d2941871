title: The sum rule and the product rule
course: Natural Language Processing
exam: TEE
position: 102
intro: |
  Two rules link joint, conditional and marginal probabilities, and the other common equations follow from them.
  The **sum rule** removes a variable by adding over all its values. The **product rule** builds a joint probability
  in two stages, and either variable may come first.

  $$P(x) = \sum_y P(x, y), \qquad P(x, y) = P(y)\,P(x \mid y) = P(x)\,P(y \mid x)$$

  Dividing the product rule by $P(y)$ gives the conditional probability, and with it **Bayes' rule**.

  $$P(x \mid y) = \frac{P(x, y)}{P(y)} = \frac{P(x)\,P(y \mid x)}{P(y)}$$

  The rules extend in two ways. The product rule can be used again and again, which gives the **chain rule**. And each
  rule stays true if the same condition $z$ is put into all its terms.

  $$P(x, y, z) = P(z)\,P(y \mid z)\,P(x \mid y, z), \qquad P(x, y \mid z) = P(y \mid z)\,P(x \mid y, z)$$

  None of this assumes anything about the variables. The examples work with counts, where the reason is easy to see.
defaults:
  kind: probability
  counts:
    genre=news, role=subject, NP=pronoun: 12
    genre=news, role=subject, NP=noun: 48
    genre=news, role=object, NP=pronoun: 4
    genre=news, role=object, NP=noun: 56
    genre=fiction, role=subject, NP=pronoun: 38
    genre=fiction, role=subject, NP=noun: 12
    genre=fiction, role=object, NP=pronoun: 6
    genre=fiction, role=object, NP=noun: 24
problems:
  - title: One joint probability, two products
    question: >
      The table counts noun phrases by their role and by what they consist of. Find the probability that a noun phrase
      is a subject pronoun. Then reach it in two stages, once starting from the role and once from the pronoun.
    counts:
      role=subject, NP=pronoun: 20
      role=subject, NP=noun: 30
      role=object, NP=pronoun: 5
      role=object, NP=noun: 45
    events:
      - role=subject, NP=pronoun
      - role=subject
      - NP=pronoun | role=subject
      - NP=pronoun
      - role=subject | NP=pronoun
    note: Set the two products equal and divide by one of the marginals, and you have Bayes' rule.
  - title: Three variables in a chain
    question: >
      The table counts noun phrases by genre as well. Find the probability of a subject pronoun in fiction, directly
      and then one variable at a time.
    events:
      - genre=fiction, role=subject, NP=pronoun
      - genre=fiction
      - role=subject | genre=fiction
      - NP=pronoun | genre=fiction, role=subject
  - title: The same condition in every term
    question: >
      Take only the noun phrases from news. Find the probability that one of them is a subject pronoun, and show that
      the product rule still holds.
    events:
      - role=subject, NP=pronoun | genre=news
      - role=subject | genre=news
      - NP=pronoun | genre=news, role=subject
