title: Chomsky normal form
course: Natural Language Processing
exam: TEE
position: 303
intro: |
  A chart parser joins two phrases at a time, so it needs a grammar whose rules are short. A context-free grammar
  $G = (N, T, P, S)$ has categories (non-terminals), words (terminals), rules and a start symbol. In general a right
  side may be any string of categories and words, even an empty one.
  **Chomsky normal form** allows only a few shapes. Courses use three definitions:

  1. **Strict:** $A \to B\,C$ or $A \to a$. The start symbol is on no right side, and it alone may be empty.
  2. **Epsilon-free:** $A \to B\,C$ or $A \to a$, and nothing else. The empty sentence, if there was one, is lost.
  3. **Extended:** unit rules $A \to B$ may stay too. The parser then applies them inside each cell.

  The full conversion adds a new start symbol, removes the empty rules, removes the unit rules, takes words out of
  longer rules and splits the long rules. The order matters, because dropping an empty category can make a new
  unit rule.

  A grammar of a natural language needs much less. It has no empty rules, and its words come only from a lexicon
  of rules such as N → *books*, whose left sides are the pre-terminals, or parts of speech. For the extended form, all
  that is left is to split the long rules, and deleting the
  helper symbols from a parse gives back the tree of the grammar as written.

  With probabilities, each sentence must keep its own. A rule that is split keeps its probability on the first
  part, and a rule that does the work of two gets their product.
defaults: {kind: cnf}
problems:
  - title: Splitting a long rule
    form: extended
    grammar: |
      VP -> V NP PP PP [0.1] | V NP [0.9]
      NP -> N [1]
      PP -> P NP [1]
      V -> bought [1]
      N -> books [0.5] | cash [0.3] | Friday [0.2]
      P -> with [0.6] | on [0.4]
    note: A tree that used the long rule now has three factors in its place, and $0.1 \times 1 \times 1 = 0.1$.
  - title: Unit rules pass their probability on
    grammar: |
      S -> NP VP [1]
      VP -> V NP [0.6] | V NP 'to' NP [0.4]
      NP -> N [0.5] | Det N [0.3] | Mary [0.2]
      N -> letters [0.6] | friends [0.4]
      Det -> her [1]
      V -> sent [1]
    note: The rules of NP still add up to 1. That is a quick check on any conversion.
  - title: Every stage, for the strict form
    form: strict
    grammar: |
      S -> a S b | A
      A -> c A | ε
  - title: An empty rule with a probability
    grammar: |
      NP -> Det Adj N [1]
      Adj -> old [0.3] | red [0.1] | ε [0.6]
      Det -> the [1]
      N -> car [1]
    note: Check with *the old car*. It had probability $0.3$, and now has $0.4 \times 0.75 = 0.3$.
