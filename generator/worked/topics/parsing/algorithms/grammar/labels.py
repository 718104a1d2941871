"""The labels that textbooks and the Penn Treebank give to categories. Those joined by | are alike."""

VERB = "V|Verb|Vt|Vi|TV|IV|V1|V2|VB|VBD|VBG|VBN|VBP|VBZ"
NOUN = "N|Noun|NN|NNS|NNP|NNPS|NX|Nom|Nominal|N'|PN|PropN|ProperNoun|Proper-Noun|Name|Pron|Pro|Pronoun|PRP"
PREPOSITION = "P|Prep|Preposition|IN|TO"
ADJECTIVE = "A|Adj|Adjective|JJ|JJR|JJS"
ADVERB = "Adv|Adverb|RB|RBR|RBS|WRB"
CLAUSE = "S|SQ|SINV|SBAR|SBARQ"
_OTHERS = "VP|V'|PP|NP|NAC|QP|ADJP|AdjP|AP|ADVP|AdvP|WHNP|WHPP|WHADJP|WHADVP"
_SMALL_WORDS = "Det|Art|Conj|Num|Aux|MD|C|COMP|Comp|CD|WDT|WP|WP$|$"
_USUAL = set("|".join([VERB, NOUN, PREPOSITION, ADJECTIVE, ADVERB, CLAUSE, _OTHERS, _SMALL_WORDS]).split("|"))


def is_usual_label(symbol: str) -> bool:
    """Whether textbooks use the symbol for a category, as they do `Pron` and do not `Mary`."""
    return symbol in _USUAL
