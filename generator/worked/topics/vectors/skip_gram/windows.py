"""The training pairs of a sentence."""

from worked.kit import Found, FreeText, Quantity, Refusal, Setting, Work, goal, stated
from worked.kit.maths import Formula, Sym, total
from worked.kit.page import Block, Paragraph, Table, plain
from worked.topics.vectors.skip_gram.inputs import MOST_WORDS_SHOWN, Inputs

N, SIZES = Sym("N"), Sym(r"\sum_i m_i")
COUNT = Formula(N, SIZES)
LOOKS_LEFT = Setting(True)
MOST_CONTEXT_SHOWN = 20


def _listed(words: list[str]) -> str:
    return ", ".join(words[:MOST_CONTEXT_SHOWN]) + (", …" if words[MOST_CONTEXT_SHOWN:] else "")


@goal("the positive training pairs, and how many there are")
def pairs(work: Work[Inputs]) -> Found:
    words, window, is_small = work.inputs.words, work.inputs.window, work.inputs.is_small
    if not words or window is None:
        raise Refusal("pairs come from text; give a sentence and a window in place of the vectors", "find")
    work.because("The target at place $i$ makes one pair with each of the $m_i$ other words in its window.")
    work.begin("Slide the window along the sentence", weight=3)
    back = window if work.use(LOOKS_LEFT) else 0
    sides = [(words[max(at - back, 0) : at], words[at + 1 : at + 1 + window]) for at in range(len(words))]
    near = [left + right for left, right in sides]
    work.say("Each word is the target in turn. The window stops at either end, so words there have less context.")
    if not is_small:
        work.say("These are the first @n targets.", n=MOST_WORDS_SHOWN)
    rows = tuple(
        (plain(word), plain(_listed(left) or "–"), plain(_listed(right) or "–"), plain(str(len(left + right))))
        for word, (left, right) in zip(words[:MOST_WORDS_SHOWN], sides, strict=False)
    )
    work.show(Table(tuple(map(plain, ("Target", "To its left", "To its right", "Pairs"))), rows, "lwwr"))
    work.begin("Count the pairs")
    sizes = list(map(len, near))
    count = Quantity(N, work.compute(COUNT, {SIZES: total(sizes) if is_small else sum(sizes)}), is_count=True)
    found = [(word, other) for word, others in zip(words, near, strict=True) for other in others]
    work.accept("The pairs may be listed in any order.")
    if len(set(found)) < len(found):
        work.conclude("A pair that occurs again is trained on again, so frequent neighbours weigh more.")
    else:
        work.conclude("Each pair also occurs reversed, since every word takes its turn as the target.")

    def blocks() -> list[Block]:
        listed = ", ".join(f"({word}, {other})" for word, other in found) if is_small else "The JSON lists every pair."
        return [Paragraph(plain(listed)), stated([count], work.digits)]

    return Found([" ".join(pair) for pair in found], [FreeText(), count], blocks)
