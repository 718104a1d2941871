title: Compound interest
course: Financial Mathematics
topic: Other courses
position: 901
intro: |
  Under **compound interest**, each payment of interest joins the balance and earns interest in its turn. The balance
  is therefore multiplied by the same factor in every period. If a sum $P$ earns the nominal yearly rate $r$,
  compounded $m$ times a year, then after $t$ years it has grown to

  $$A = P \left(1 + \frac{r}{m}\right)^{m t}$$

  Write the rate as a decimal, so that 10% is 0.1. The rate and the number of periods must refer to the same length of
  time.
defaults: {kind: formula}
problems:
  - title: Interest twice a year
    question: >
      You deposit 8000 rupees at a nominal 10% a year, compounded every six months. Find the balance after a year and a
      half, and the interest earned.
    given: {P: 8000, r: 0.1, m: 2, t: 1.5}
    symbols:
      P: the sum deposited
      r: the nominal yearly rate
      m: the periods in a year
      t: the time in years
      i: the rate for one period
      n: the number of periods
      A: the final balance
      I: the interest earned
    steps:
      - title: Find the rate for one period
        formula: i = r / m
        mistakes:
          - {formula: r, because: Six months earn only half of the yearly rate.}
      - {title: Count the periods, formula: n = m * t}
      - title: Grow the deposit
        formula: A = P * (1 + i)^n
        why: Each period multiplies the balance by $1 + i$.
        mistakes:
          - {formula: P * (1 + i * n), because: "That is simple interest, in which the interest itself earns nothing."}
      - {title: Take away the deposit, formula: I = A - P}
    find: [A, I]
  - title: How long to double?
    question: >
      You deposit 1000 rupees at 8% a year, compounded once a year. For which $t$ does the formula give a balance of
      2000 rupees? Allow a fraction of a year.
    given: {P: 1000, r: 0.08, t: unknown}
    such_that: {A: 2000}
    symbols:
      P: the sum deposited
      r: the nominal yearly rate
      t: the time in years
      A: the final balance
    steps:
      - title: Write down the balance
        formula: A = P * (1 + r)^t
        why: With one period a year, $m = 1$.
    note: The rule of 72 estimates this as 72 divided by the rate in per cent, which gives 9 years.
