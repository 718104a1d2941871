title: The chain rule and the number of parameters
course: Natural Language Processing
exam: TEE
position: 105
defaults: {kind: chain-rule}
problems:
  - title: With no assumptions
    variables: {t1: 10, t2: 10, t3: 10}
    note: Think of $t_1$, $t_2$ and $t_3$ as the tags of a sentence of three words, from a set of 10 tags.
  - title: Each tag depends on the one before
    variables: {t1: 10, t2: 10, t3: 10, t4: 10}
    depends_on: {t3: [t2], t4: [t3]}
    note: >
      This is a Markov assumption. Each further tag adds 90 parameters, where it would make the full table ten times
      as large. A bigram model saves still more, by using one table at every position.
  - title: Features that are independent given the class
    variables: {class: 3, link: 2, greeting: 2, length: 4}
    depends_on: {greeting: [class], length: [class]}
    note: >
      This is the naive Bayes model. A PCFG makes an assumption of the same sort: once a node's category is known,
      its rule depends on nothing else in the tree.
