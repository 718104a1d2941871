kind: formula
title: A gated state
question: A gate has the bias {{ b }}. Find the new state, and its loss at the temperature {{ T }}.
given:
  W: [[1, -1], [0.5, {from: 1, to: 4}]]
  x: [{from: -3, to: 3}, 1]
  b: {from: -2, to: 2, step: 0.5}
  c_old: [{from: 1, to: 9}, 2]
  T: {one_of: [0.5, 2, 4]}
symbols:
  f: the gate
  L: {latex: '\mathcal{L}', meaning: the loss}
steps:
  - formula: f = sigmoid(W @ x + b)
    why: A gate lies between 0 and 1.
    mistakes: {formula: sigmoid(transpose(W) @ x + b), because: Each row of $W$ meets $x$.}
  - c_new = f * c_old
  - formula: p = softmax(c_new / T)
    mistakes: [{formula: softmax(c_new * T), because: The temperature divides.}]
  - L = -sum(p * log2(p)) + abs(b) / norm(c_old)
find: [c_new, L]
