title: Independence and conditional independence
course: Natural Language Processing
exam: TEE
position: 104
defaults: {kind: independence}
problems:
  - title: Every cell agrees
    question: The table counts verbs by tense and number. Is a verb's tense independent of its number?
    counts:
      tense=past, number=singular: 45
      tense=past, number=plural: 15
      tense=present, number=singular: 30
      tense=present, number=plural: 10
    between: [tense, number]
    note: Independent does not mean equally common. It means that the rows are in proportion, here 3 to 1.
  - title: One cell that agrees proves nothing
    question: >
      The table counts noun phrases by the rule that expands them and by their role in the sentence. A PCFG assumes
      that the rule is independent of the role. Is it, in this sample?
    counts:
      rule=Det N, role=subject: 20
      rule=Det N, role=object: 20
      rule=Pron, role=subject: 25
      rule=Pron, role=object: 5
      rule=NP PP, role=subject: 5
      rule=NP PP, role=object: 25
    between: [rule, role]
    note: Real treebanks show the same pattern, which is why parsers add context, such as the parent's label, to a rule.
  - title: Independent once the class is known
    question: >
      The table counts messages by their class, and by whether they hold the words *free* and *offer*. Are the two
      words independent given the class?
    counts:
      class=spam, free=yes, offer=yes: 24
      class=spam, free=yes, offer=no: 16
      class=spam, free=no, offer=yes: 6
      class=spam, free=no, offer=no: 4
      class=ham, free=yes, offer=yes: 1
      class=ham, free=yes, offer=no: 4
      class=ham, free=no, offer=yes: 9
      class=ham, free=no, offer=no: 36
    between: [free, offer]
    given: [class]
    note: >
      Without the class they are not independent. Of all 100 messages, 45 hold *free*, 40 hold *offer* and 25 hold
      both, but $0.45 \times 0.4 = 0.18$. One word is a sign of spam, and spam makes the other more likely.
