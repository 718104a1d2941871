title: Viterbi tagging
course: Natural Language Processing
exam: TEE
position: 503
defaults: {kind: viterbi}
problems:
  - title: A later word decides
    transitions: |
      tag  NNP     MD      VB      JJ      NN      RB      DT
      <s>  0.2767  0.0006  0.0031  0.0453  0.0449  0.0510  0.2026
      NNP  0.3777  0.0110  0.0009  0.0084  0.0584  0.0090  0.0025
      MD   0.0008  0.0002  0.7968  0.0005  0.0008  0.1698  0.0041
      VB   0.0322  0.0005  0.0050  0.0837  0.0615  0.0514  0.2231
      JJ   0.0366  0.0004  0.0001  0.0733  0.4509  0.0036  0.0036
      NN   0.0096  0.0176  0.0014  0.0086  0.1216  0.0177  0.0068
      RB   0.0068  0.0102  0.1011  0.1012  0.0120  0.0728  0.0479
      DT   0.1147  0.0021  0.0002  0.2157  0.4744  0.0102  0.0017
    emissions:
      NNP: {Janet: 0.000032, the: 0.000048}
      MD: {will: 0.308431}
      VB: {will: 0.000028, back: 0.000672, bill: 0.000028}
      JJ: {back: 0.00034}
      NN: {will: 0.0002, back: 0.000223, bill: 0.002337}
      RB: {back: 0.010446}
      DT: {the: 0.506099}
    sentence: Janet will back the bill
    note: The probabilities are Jurafsky & Martin's, from the Wall Street Journal corpus.
  - title: From tagged sentences
    tagged: |
      dogs/N watch/V ducks/N
      ducks/N swim/V
      people/N duck/V
      watch/V the/D watch/N
      the/D duck/N ducks/V
    sentence: ducks watch the duck
