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
  that is left is to split the long rules, and deleting the helper symbols from a parse gives back the tree of the
  grammar as written.
defaults: {kind: cnf}
problems:
  - title: A grammar of English needs one step
    form: extended
    grammar: |
      S -> NP VP | Aux NP VP
      VP -> V NP | V NP PP PP
      NP -> N
      PP -> P NP
      Aux -> can
      V -> fly
      N -> pilots | planes | Delhi | Oslo
      P -> from | to
    note: The unit rule NP → N stays, so every parse of the new grammar leads back to one of the old.
  - title: Every stage, for the strict form
    form: strict
    grammar: |
      S -> a S b | A
      A -> c A | ε
  - title: The empty sentence is lost
    grammar: |
      S -> a S b | ε
    note: The strict form would keep it, with the one rule S0 → ε for a new start symbol.
