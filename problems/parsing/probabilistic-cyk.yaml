title: The most probable tree
course: Natural Language Processing
exam: TEE
position: 306
defaults: {kind: cyk}
problems:
  - title: Two attachments compete
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.7] | VP PP [0.3]
      NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
      PP -> P NP [1]
      V -> saw [1]
      P -> with [1]
    sentence: astronomers saw stars with ears
    note: >
      The two readings meet in cell [2,5], and only the winner goes on. They use the same rules but one, so the choice
      comes down to 0.4 against 0.3, whatever the words are.
  - title: Unit rules in every cell
    grammar: |
      S -> NP VP [0.9] | VP [0.1]
      VP -> V NP [0.6] | V [0.4]
      NP -> N [0.7] | N N [0.3]
      N -> fish [0.5] | people [0.5]
      V -> fish [0.8] | people [0.2]
    sentence: people fish
    note: A unit rule's candidate competes with the others like any product. Here it loses in the last cell.
  - title: Splitting a long rule first
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.9] | V NP PP PP [0.1]
      NP -> pilots [0.4] | planes [0.3] | Delhi [0.2] | Oslo [0.1]
      PP -> P NP [1]
      V -> fly [1]
      P -> from [0.5] | to [0.5]
    sentence: pilots fly planes from Delhi to Oslo
    note: The helpers' rules have probability 1, so the tree has the same probability with them as without.
