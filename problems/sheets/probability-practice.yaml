title: Practice with probability
type: practice
course: Natural Language Processing
exam: TEE
intro: Work each question by hand before you look at its solution.
defaults: {random: true}
problems:
  - {id: both-ways, kind: probability, showing: both-directions, marks: 3}
  - {id: marginal, kind: probability, showing: summed-out, marks: 3}
  - {id: bayes, kind: bayes, showing: prior-overturned, marks: 4}
  - {id: independence, kind: independence, marks: 4}
  - {id: parameters, kind: chain-rule, showing: naive-bayes, marks: 3}
