title: Smoothing with an unknown
course: Natural Language Processing
exam: TEE
position: 207
intro: |
  Add-$k$ smoothing ties four inputs to its result: the word's count $c$, the number of tokens $N$, the vocabulary
  size $V$, and $k$. Add-one smoothing is the case $k = 1$.

  $$P_L = \frac{c + k}{N + kV}, \qquad c^* = N\,P_L, \qquad d = \frac{c^*}{c}$$

  A question may give the result and ask for an input. Put in what is known, clear the fraction, and a linear equation
  is left. Then see that its solution makes sense: $N$, $V$ and $c$ are whole numbers, $c$ is at most $N$, and $k$ is
  above 0.

  If no result is given, carry the letter through the working. The answer is then a formula that covers every case.
defaults: {kind: adjusted-count}
problems:
  - title: How large is the vocabulary?
    N: 720
    V: unknown
    c: 324
    such_that: {probability: 0.05}
    note: With many more types than tokens, the added counts swamp the real ones.
  - title: Choosing k
    N: 100
    V: 50
    c: 10
    k: unknown
    such_that: {relative_discount: 0.84}
    note: Here the unknown is on both sides of the equation, since $k$ raises both the count and the total.
  - title: Every count at once
    N: 20
    V: 5
    c: unknown
