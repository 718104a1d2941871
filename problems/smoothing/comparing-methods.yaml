title: The smoothing methods compared
course: Natural Language Processing
exam: TEE
position: 216
intro: |
  Each method here answers the same question on the same corpus: what may follow *like*? The word *tea* was seen
  there twice, and *coffee* never.

  - **Add-one** and **add-$k$** give every unseen word the same share, however common it is elsewhere.
  - **Interpolation**, **absolute discounting**, **Kneser-Ney** and **Witten-Bell** mix in a lower order for every word.
    They differ in how its weight is set, and in what it counts.
  - **Katz back-off** and **stupid backoff** turn to the lower order only for unseen words. Katz pays for that with a
    discount; stupid backoff does not, and so gives scores.

  For all of them, *like* occurs 3 times and has 2 different followers. Of the 17 tokens, 3 are *tea* and 1 is *coffee*.
  The vocabulary has 8 types. The discount is 0.75, which frees half of the mass after *like*.

  | Method | *tea*, seen | *coffee*, unseen | Working for *coffee* |
  |---|--:|--:|---|
  | No smoothing | 0.667 | 0.000 | $0/3$ |
  | Add-one | 0.273 | 0.091 | $1/(3 + 8)$ |
  | Add-k, with 0.1 | 0.553 | 0.026 | $0.1/(3 + 0.8)$ |
  | Interpolation, with 0.7 for the bigram | 0.520 | 0.018 | $0.3 \times 1/17$ |
  | Absolute discounting | 0.505 | 0.029 | $0.5 \times 1/17$ |
  | Kneser-Ney | 0.508 | 0.045 | $0.5 \times 1/11$ |
  | Witten-Bell | 0.471 | 0.024 | $2/5 \times 1/17$ |
  | Katz back-off | 0.417 | 0.038 | $0.5 \times 1/13$ |
  | Stupid backoff | 0.667 | 0.024 | $0.4 \times 1/17$ |

  Add-one takes more than half of what *tea* had. The others take less, and stupid backoff takes nothing. From
  interpolation down, an unseen word gets a weight times a lower-order share, and the methods differ only in those two
  numbers. The examples work out one method of each family, and show where the 11 and the 13 come from.
defaults:
  kind: ngram-probability
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
  events: [tea | like, coffee | like]
problems:
  - title: "Adding to every count: add-one"
    smoothing: add-one
  - title: "Mixing in a lower order: Kneser-Ney"
    smoothing: kneser-ney
  - title: "Backing off: Katz"
    smoothing: katz
    note: Only the 13 tokens that are neither *tea* nor *hot* compete for the mass, and *coffee* is one of them.
