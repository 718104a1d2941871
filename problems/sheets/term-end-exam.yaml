# A model paper. Its draws are recorded in term-end-exam.lock, so it is the same in every version.
title: Term-end examination
type: exam
institution: Example University
course: Natural Language Processing
course_code: NLP301
exam: TEE
date: 4 May 2027
time_allowed: 2 hours
total_marks: 50
intro: Show your working, since method earns marks. Give decimals to four significant digits.
sections:
  - title: Part A. Short questions
    intro: Answer **all** questions.
    problems:
      - id: rare-word
        kind: adjusted-count
        N: {from: 60, to: 240, step: 10}
        V: {one_of: [10, 20, 40]}
        c: {from: 1, to: 12}
        marks: 4
      - {id: unseen-mass, kind: good-turing, random: true, find: [probability], style: choice, marks: 2}
      - {id: bayes, kind: bayes, random: true, marks: 4}
      - {id: evaluation, kind: parseval, random: true, marks: 4}
  - title: Part B. Language models
    intro: Answer **both** questions.
    problems:
      - {id: sentence, kind: sentence-probability, random: true, smoothing: add-one, showing: unseen-bigram, marks: 8}
      - {id: perplexity, kind: perplexity, random: true, marks: 8}
  - title: Part C. Parsing
    answer_any: 2
    problems:
      - {id: ambiguity, kind: cyk, random: true, showing: two-parses, marks: 10}
      - {id: normal-form, kind: cnf, random: true, marks: 10}
      - {id: heads, kind: lexicalized, random: true, marks: 10}
