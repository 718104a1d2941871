title: The gates of an LSTM
course: Natural Language Processing
exam: TEE
topic: Neural networks
position: 702
intro: |
  An **LSTM** carries a memory, the cell state $c$, from word to word. Three **gates** control it. The forget gate $f$
  says how much of the old memory to keep, the input gate $i$ how much of a new candidate $g$ to write, and the output
  gate $o$ how much of the memory to show as the hidden state $h$.

  $$c_t = f\,c_{t-1} + i\,g, \qquad h_t = o\,\tanh(c_t)$$

  Each gate is the sigmoid $\sigma(z) = 1 / (1 + e^{-z})$ of a weighted sum of the input and the previous hidden state,
  so it lies between 0 (shut) and 1 (open). The candidate uses $\tanh$ instead, so that it can be negative. With
  several units, the products above are taken element by element.
defaults: {kind: formula}
problems:
  - title: One gate
    question: >
      An LSTM has one unit. Its forget gate has weight 0.5 on the input, weight 1 on the previous hidden state, and one
      bias of 0.5. The input is 2 and the previous hidden state is 0.5. Find the value of the gate.
    given: {x: 2, h_old: 0.5, w: 0.5, u: 1, b: 0.5}
    symbols:
      x: {latex: x_t, meaning: the input}
      h_old: {latex: "h_{t-1}", meaning: the previous hidden state}
      w: the weight on the input
      u: the weight on the previous hidden state
      b: the bias
      z: the weighted sum
      f: the forget gate
    steps:
      - title: Take the weighted sum
        formula: z = w * x + u * h_old + b
        mistakes:
          - {formula: w * x + b, because: A gate reads the previous hidden state as well as the input.}
      - title: Apply the sigmoid
        formula: f = 1 / (1 + exp(-z))
        why: The sigmoid turns any sum into a share between 0 and 1.
        mistakes:
          - {formula: tanh(z), because: A gate uses the sigmoid. It is the candidate that uses $\tanh$.}
    note: The gate is nearly open, so the cell keeps about 88% of its memory.
  - title: One whole step
    question: >
      In an LSTM with one unit, the weighted sums, biases included, are 2 for the forget gate, 0 for the input gate, 1
      for the output gate and $-1$ for the candidate. The previous cell state is 2. Find the new cell state and hidden
      state.
    given: {z_f: 2, z_i: 0, z_o: 1, z_g: -1, c_old: 2}
    symbols:
      z_f: the forget gate's sum
      z_i: the input gate's sum
      z_o: the output gate's sum
      z_g: the candidate's sum
      c_old: {latex: "c_{t-1}", meaning: the previous cell state}
      f: the forget gate
      i: the input gate
      g: the candidate
      c: {latex: c_t, meaning: the new cell state}
      o: the output gate
      h: {latex: h_t, meaning: the new hidden state}
    steps:
      - {title: Find the forget gate, formula: f = sigmoid(z_f)}
      - {title: Find the input gate, formula: i = sigmoid(z_i)}
      - title: Find the candidate
        formula: g = tanh(z_g)
        mistakes:
          - {formula: sigmoid(z_g), because: "The candidate is not a gate. It uses $\\tanh$, and can be negative."}
      - title: Update the cell
        formula: c = f * c_old + i * g
        why: Keep a share of the old memory, and add a share of the candidate.
      - {title: Find the output gate, formula: o = sigmoid(z_o)}
      - title: Find the hidden state
        formula: h = o * tanh(c)
        mistakes:
          - {formula: o * c, because: The cell state passes through $\tanh$ before the output gate.}
    find: [c, h]
  - title: Two units with different jobs
    question: An LSTM has two units, with the given gates, candidate and previous cell state. Find the new cell state.
    given: {f: [0.9, 0.1], i: [0.2, 0.8], g: [0.5, -0.5], c_old: [2, 2]}
    symbols:
      f: the forget gate
      i: the input gate
      g: the candidate
      c_old: {latex: "c_{t-1}", meaning: the previous cell state}
      c: {latex: c_t, meaning: the new cell state}
    steps:
      - title: Update each unit
        formula: c = f * c_old + i * g
        why: Each unit has its own gates, so multiply element by element.
        mistakes:
          - {formula: (1 - f) * c_old + i * g, because: "Despite its name, the forget gate is the share that is kept."}
    note: The first unit holds on to its memory, while the second overwrites it.
