title: Positional encoding
course: Natural Language Processing
exam: TEE
topic: Neural networks
position: 703
intro: |
  Attention alone takes no notice of word order. A transformer therefore adds a **positional encoding** to each word's
  embedding: a vector of the same size $d$ that depends only on the position $p$. In the sinusoidal encoding the
  dimensions come in pairs, and pair $i$ holds the sine and the cosine of one angle.

  $$\text{PE}_{2i} = \sin\theta, \qquad \text{PE}_{2i+1} = \cos\theta, \qquad \theta = \frac{p}{10000^{2i/d}}$$

  The pairs turn like the hands of a clock. The first turns fast and tells neighbours apart, and the later ones turn
  slowly and tell distant positions apart. Positions, dimensions and pairs are all counted from 0, and angles are in
  radians.
defaults: {kind: formula}
problems:
  - title: One pair of dimensions
    question: >
      A transformer of width 8 uses the sinusoidal encoding with base 10000, with sines in the even dimensions and
      cosines in the odd ones. Find dimensions 2 and 3 of the encoding of position 5. Count from 0, and use radians.
    given: {p: 5, d: 8, k: 2}
    symbols:
      p: the position
      d: the width of the model
      k: the even dimension of the pair
      i: the number of the pair
      theta: the angle
      PE_2: {latex: '\text{PE}_2', meaning: the even entry}
      PE_3: {latex: '\text{PE}_3', meaning: the odd entry}
    steps:
      - title: Find the pair
        formula: i = k / 2
        why: Dimensions $2i$ and $2i + 1$ make up pair $i$.
        mistakes:
          - {formula: k, because: "The letter $i$ counts pairs, not dimensions."}
      - {title: Find the angle, formula: theta = p / 10000^(2 * i / d)}
      - title: Take the sine for the even dimension
        formula: PE_2 = sin(theta)
        mistakes:
          - {formula: sin(theta * pi / 180), because: "The angle is in radians, so take the calculator out of degrees."}
      - {title: Take the cosine for the odd dimension, formula: PE_3 = cos(theta)}
    find: [PE_2, PE_3]
  - title: The input to the first block
    question: >
      A transformer of width 4 uses the same scheme. The word at position 2, counting from 0, has the embedding $x$.
      Find the vector that enters the first block. The embedding is not scaled first.
    given: {p: 2, d: 4, x: [0.5, 1, -0.5, 0]}
    symbols:
      p: the position
      d: the width of the model
      x: the word's embedding
      theta_0: the angle of pair 0
      theta_1: the angle of pair 1
      PE: the encoding of the position
      z: the first block's input
    steps:
      - title: Find the first angle
        formula: theta_0 = p / 10000^(0 / d)
        why: For pair 0 the exponent is 0, so the angle is the position itself.
      - title: Find the second angle
        formula: theta_1 = p / 10000^(2 / d)
        why: For pair 1, $2i$ is 2.
      - title: Write out the encoding
        formula: PE = [sin(theta_0), cos(theta_0), sin(theta_1), cos(theta_1)]
        mistakes:
          - formula: "[sin(theta_0), sin(theta_1), cos(theta_0), cos(theta_1)]"
            because: In this scheme the sines and cosines alternate.
      - title: Add it to the embedding
        formula: z = x + PE
        why: The two are added and not joined end to end, so the width stays the same.
