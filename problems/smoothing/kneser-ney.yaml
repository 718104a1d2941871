title: Kneser-Ney smoothing
course: Natural Language Processing
exam: TEE
position: 215
intro: |
  The lower order matters most when a bigram is new, so it should ask how likely a word is to appear *somewhere new*.
  *Francisco* may be frequent, but it hardly follows anything except *San*. **Kneser-Ney** smoothing is absolute
  discounting in which the lower order counts contexts and not tokens:

  $$P_{\text{cont}}(w) = \frac{N_{1+}(\bullet\,w)}{N_{1+}(\bullet\,\bullet)}$$

  Above the line is the number of different words seen before $w$, and below it the number of different bigrams. In
  a longer model, every order below the top is counted in this way.
defaults: {kind: ngram-probability, smoothing: kneser-ney}
problems:
  - title: Frequent, but only in one place
    corpus: [San Francisco, love San Francisco, visit San Francisco, my glasses, new glasses, my reading]
    events: [Francisco | reading, glasses | reading]
    note: >
      *Francisco* occurs three times and *glasses* twice, yet *glasses* gets double the probability, because it has
      followed two different words.
  - title: Continuation counts inside a trigram model
    corpus: |
      I am Sam
      Sam I am
      I do not like green eggs and ham
    order: 3
    events: [am | Sam I]
