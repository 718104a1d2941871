title: Scoring a parse with PARSEVAL
course: Natural Language Processing
exam: TEE
position: 313
defaults: {kind: parseval}
problems:
  - title: A phrase attached in the wrong place
    gold: (S (NP we) (VP (VP (V eat) (NP sushi)) (PP (P with) (NP chopsticks))))
    candidate: (S (NP we) (VP (V eat) (NP (NP sushi) (PP (P with) (NP chopsticks)))))
    find: [precision, recall, f1, crossing_brackets]
    note: The candidate has us eating the chopsticks, yet loses only one bracket. PARSEVAL measures shape, not sense.
  - title: A cautious parser
    gold: (S (NP (Det the) (N twins)) (VP (V painted) (NP (NP (Det a) (N barn)) (PP (P near) (NP (Det the) (N river))))))
    candidate: (S (NP (Det the) (N twins)) (V painted) (Det a) (N barn) (P near) (Det the) (N river))
    note: Saying almost nothing earns perfect precision. That is why neither score is reported alone.
  - title: The right words under the wrong label
    gold: (S (NP (Pron she)) (VP (V left) (PP (P after) (NP (Det the) (N storm)))))
    candidate: (S (NP (Pron she)) (VP (V left) (ADVP (P after) (NP (Det the) (N storm)))))
    note: A wrong label costs twice, as a gold bracket missed and as a false one proposed.
