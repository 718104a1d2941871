# A model paper. Its draws are recorded in term-end-exam.lock, so it is the same in every version.
title: Term-end examination
type: exam
institution: Example University
logo_file: crest.svg
course: Natural Language Processing
course_code: NLP301
details: {Programme: B.Sc., Semester: VI}
date: 4 May 2027
time_allowed: 2 hours
total_marks: 60
intro: Show your working, since method earns marks. Give decimals to four significant digits.
sections:
  - title: Part A
    intro: Answer **all** questions.
    problems:
      - id: tokens
        question: Why is splitting at spaces not enough to tokenise English? Give two reasons.
        points:
          - {for: 'Punctuation sticks to words, as in "end."', marks: 1}
          - {for: 'A word may hold two tokens ("don''t"), or a token a space ("New York")', marks: 1}
        tags: {CO: 1, BL: L2}
      - id: terms
        pick: 1
        marks: 2
        tags: {CO: 1, BL: L1}
        from:
          - {id: morpheme, question: Define a morpheme., answer: The smallest part of a word that has a meaning.}
          - {id: hapax, question: Define a hapax., answer: A word type that occurs just once in a corpus.}
          - {id: clitic, question: Define a clitic., answer: "A word that must lean on another, such as 's."}
      - id: closed-class
        kind: multiple-choice
        question: Which of these word classes is closed?
        options: [Nouns, Adjectives, Prepositions, None of these]
        answer: Prepositions
        why: A language gains nouns and adjectives freely, but hardly ever a preposition.
        marks: 2
        tags: {CO: 1, BL: L1}
      - id: uniform
        kind: short-answer
        question: A model gives each of 500 words the same probability. What is its perplexity?
        answer: 500
        marks: 2
        tags: {CO: 2, BL: L2}
      - id: rare-word
        kind: adjusted-count
        N: {from: 60, to: 240, step: 10}
        V: {one_of: [10, 20, 40]}
        c: {from: 1, to: 12}
        find: probability
        marks: 2
        tags: {CO: 2, BL: L3}
      - {id: unseen-mass, kind: good-turing, random: true, find: probability, style: choice, marks: 2, tags: {CO: 2, BL: L3}}
  - title: Part B
    intro: Answer **one** alternative of each question.
    problems:
      - either:
          - id: bigrams
            random: true
            smoothing: add-one
            tags: {CO: 2, BL: L3}
            parts:
              - {kind: sentence-probability, marks: 7}
              - {kind: perplexity, marks: 3}
              - question: Why is perplexity measured on text that the model was not trained on?
                answer: A model can learn its training text by heart and still predict new text badly.
                marks: 2
                tags: {BL: L2}
          - id: back-off
            question: Contrast back-off with interpolation, with a formula for each.
            tags: {CO: 2, BL: L4}
            points:
              - {for: Back-off turns to a lower order only when the count is 0, marks: 4}
              - {for: Interpolation always mixes the orders, marks: 4}
              - {for: A correct formula for each, marks: 4}
      - either:
          - id: parsing
            random: true
            tags: {CO: 3, BL: L3}
            parts:
              - {kind: cnf, marks: 4}
              - {kind: cyk, marks: 8}
          - {id: heads, kind: lexicalized, random: true, marks: 12, tags: {CO: 3, BL: L3}}
  - title: Part C
    answer_any: 2
    problems:
      - {id: tagging, kind: viterbi, random: true, marks: 12, tags: {CO: 3, BL: L3}}
      - id: spelling
        tags: {CO: 1, BL: L3}
        parts:
          - {kind: edit-distance, random: true, marks: 8, penalties: {edges-zero: 5}}
          - {id: cause, kind: bayes, random: true, marks: 4}
      - id: evaluation
        question: Plan an experiment to tell whether one parser is better than another.
        tags: {CO: 3, BL: L5}
        points:
          - {for: A test set that neither parser was tuned on, marks: 4}
          - {for: 'A measure, such as labelled $F_1$', marks: 4}
          - {for: A test of whether the difference could be chance, marks: 4}
