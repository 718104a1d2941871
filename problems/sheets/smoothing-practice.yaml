title: Practice with smoothing and perplexity
type: practice
course: Natural Language Processing
exam: TEE
intro: Work each question by hand before you look at its solution. Give decimals to four significant digits.
defaults: {random: true}
problems:
  - {id: rare-word, kind: adjusted-count, showing: count-rises, marks: 3}
  - {id: bigrams, kind: ngram-probability, smoothing: none, marks: 3}
  - {id: add-one-table, kind: ngram-table, smoothing: add-one, marks: 6}
  - {id: prediction, kind: next-word, marks: 2}
  - {id: sentence, kind: sentence-probability, smoothing: add-one, showing: unseen-bigram, marks: 5}
  - {id: perplexity, kind: perplexity, marks: 5}
  - {id: kneser-ney, kind: ngram-probability, smoothing: kneser-ney, marks: 6}
  - {id: good-turing, kind: good-turing, find: [adjusted_count], style: choice, marks: 2}
