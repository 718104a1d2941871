title: Bayes' rule
course: Natural Language Processing
exam: TEE
position: 103
defaults: {kind: bayes}
problems:
  - title: From the word given the tag to the tag given the word
    observation: a word is “books”
    prior: {noun: 0.4, verb: 0.2, other: 0.4}
    likelihood: {noun: 7/40, verb: 3/20, other: 0}
    note: >
      These numbers come from a text of 100 words in which *books* is 7 of the 40 nouns and 3 of the 20 verbs.
      Counting directly gives the same answer: 7 of its 10 occurrences are nouns.
  - title: A rare cause stays unlikely
    observation: a filter has flagged a review as fake
    prior: {fake: 0.02, genuine: 0.98}
    likelihood: {fake: 0.9, genuine: 0.05}
    note: >
      The filter catches nine fakes in ten, yet most of what it flags is genuine. Of 1,000 reviews it flags 18 of the
      20 fakes and 49 of the 980 others.
  - title: Correcting a typing error
    question: >
      Someone has typed *acress*; call this $e$. The word $h$ that they meant is one of the three in the table. The prior
      says how common each is among the three, and the likelihood how often it is mistyped in this way. Find $P(e)$
      and the posterior of each word.
    prior: {across: 0.6, actress: 0.3, acres: 0.1}
    likelihood: {across: 0.001, actress: 0.005, acres: 0.004}
    note: >
      This is the noisy channel model. A spelling corrector needs only the winner, so it stops after the first step.
