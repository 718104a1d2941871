title: Noisy channel spelling correction
course: Natural Language Processing
exam: TEE
position: 402
defaults: {kind: noisy-channel}
problems:
  - title: The likeliest edit does not win
    typo: wrod
    counts: {word: 400, wood: 100, rod: 20}
    N: 100000
    channel: {word: 0.002, wood: 0.001, rod: 0.005}
    find: [posteriors, best]
  - title: Two edits lead to one candidate
    typo: acress
    prior: {actress: 2.31e-5, cress: 5.44e-7, caress: 1.7e-6, access: 9.16e-5, across: 2.99e-4, acres: 3.18e-5}
    channel:
      actress: 1.17e-4
      cress: 1.44e-6
      caress: 1.64e-6
      access: 2.09e-7
      across: 9.3e-6
      acres: [3.21e-5, 3.42e-5]
    note: The numbers are Jurafsky and Martin's. The extra s of acres can be typed after the e or after the s.
  - title: The typo is itself a word
    typo: thew
    prior: {thew: 0.000001, the: 0.05, thaw: 0.00001}
    channel: {thew: 0.95, the: 0.0001, thaw: 0.001}
    note: A real word competes as its own candidate, with the probability of typing a word correctly as its channel.
