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

  The examples below work out this table.

  | Method | *tea*, seen | *coffee*, unseen |
  |---|--:|--:|
  | No smoothing | 0.667 | 0.000 |
  | Add-one | 0.273 | 0.091 |
  | Add-k | 0.553 | 0.026 |
  | Linear interpolation | 0.520 | 0.018 |
  | Absolute discounting | 0.505 | 0.029 |
  | Kneser-Ney | 0.508 | 0.045 |
  | Witten-Bell | 0.471 | 0.024 |
  | Katz back-off | 0.417 | 0.038 |
  | Stupid backoff | 0.667 | 0.024 |

  Add-one takes more than half of what *tea* had. The others take less, and stupid backoff takes nothing.
defaults:
  kind: ngram-probability
  corpus: [we like tea, we like hot tea, they like tea, we drink coffee]
  events: [tea | like, coffee | like]
problems:
  - {title: No smoothing}
  - {title: Add-one, smoothing: add-one}
  - {title: Add-k, smoothing: add-k, k: 0.1}
  - {title: Linear interpolation, smoothing: interpolation}
  - {title: Absolute discounting, smoothing: absolute-discounting}
  - {title: Kneser-Ney, smoothing: kneser-ney}
  - {title: Witten-Bell, smoothing: witten-bell}
  - {title: Katz back-off, smoothing: katz}
  - {title: Stupid backoff, smoothing: stupid-backoff}
