title: Counting parameters
course: Natural Language Processing
exam: TEE
topic: Neural networks
position: 701
intro: |
  A **parameter** is a number that training sets. To count them, list the network's matrices and bias vectors. A layer
  from $m$ inputs to $n$ outputs has a weight for each pair of them and a bias for each output.

  $$P = m\,n + n$$

  An embedding table has one row for each word, and no bias. Recurrent layers and transformer blocks use the same
  weights at every position, so the length of the sentence never enters their count.
defaults: {kind: formula}
problems:
  - title: Embeddings, an RNN and an LSTM
    question: >
      A model embeds 1000 words in 10 dimensions, and feeds them to one recurrent layer with 20 hidden units. Count the
      parameters of the embedding table, of the layer if it is a simple RNN, and of the layer if it is an LSTM. The RNN
      has one bias vector. The LSTM has one for each gate and one for its candidate, and no peephole connections.
    given: {V: 1000, d: 10, h: 20}
    symbols:
      V: the size of the vocabulary
      d: the size of an embedding
      h: the number of hidden units
      P_emb: the embedding count
      P_RNN: the RNN's count
      P_LSTM: the LSTM's count
    steps:
      - title: Count the embeddings
        formula: P_emb = V * d
        why: Each word has its own row of $d$ numbers.
      - title: Count the simple RNN
        formula: P_RNN = h * d + h^2 + h
        why: One matrix reads the input, another reads the previous hidden state, and each unit has a bias.
        mistakes:
          - {formula: h * d + h, because: The previous hidden state needs its own $h \times h$ matrix.}
      - title: Count the LSTM
        formula: P_LSTM = 4 * P_RNN
        why: The forget, input and output gates and the candidate each have the shape of a simple RNN.
        mistakes:
          - {formula: 3 * P_RNN, because: "There are three gates, but the candidate has weights too."}
    find: [P_emb, P_RNN, P_LSTM]
    note: PyTorch keeps two bias vectors in place of each one here, so it reports $h$ more for the RNN and $4h$ more for the LSTM.
  - title: A transformer block
    question: >
      A transformer encoder block has width 8, two attention heads of size 4, and a feed-forward network with 32 hidden
      units. Every linear map has a bias, and each of the two layer norms has a gain and a bias for each dimension.
      Count the block's parameters.
    given: {d: 8, d_ff: 32}
    symbols:
      d: the width of the model
      d_ff: the hidden units of the feed-forward network
      P_att: the count for attention
      P_ff: the count for the feed-forward network
      P_norm: the count for the layer norms
      P: the block's parameter count
    steps:
      - title: Count the attention
        formula: P_att = 4 * (d^2 + d)
        why: >
          Queries, keys, values and the output each take a map from $d$ numbers to $d$. The heads divide these maps
          between them, so their number does not matter.
        mistakes:
          - {formula: 3 * (d^2 + d), because: "A fourth map, the output projection, follows the joined heads."}
      - title: Count the feed-forward network
        formula: P_ff = 2 * d * d_ff + d_ff + d
        why: One layer widens the vector, and a second brings it back to $d$ numbers. Each has a matrix and a bias.
        mistakes:
          - {formula: 2 * (d * d_ff + d_ff), because: "A layer has a bias for each output, so the second has only $d$."}
      - title: Count the layer norms
        formula: P_norm = 2 * (d + d)
        why: Each of the two has $d$ gains and $d$ biases.
      - {title: Add the parts, formula: P = P_att + P_ff + P_norm}
  - title: A count as a formula
    question: >
      An LSTM layer reads inputs of size 10 and has $h$ hidden units. Write its number of parameters in terms of $h$.
      Each gate and the candidate has one bias vector, and there are no peephole connections.
    given: {d: 10, h: unknown}
    symbols:
      d: the size of an input
      h: the number of hidden units
      P: the LSTM's count
    steps:
      - title: Count four sets of weights
        formula: P = 4 * (d * h + h^2 + h)
        why: Each set has a matrix for the input, a matrix for the previous hidden state, and a bias.
    note: In a wide layer the term in $h^2$ takes over, so doubling the width nearly quadruples the count.
