"""PARSEVAL: the precision, recall and F1 of a parser's brackets."""

from collections.abc import Sequence

from worked.kit import PROBABILITY, Kind, Mistake, Refusal, Work, formulas, goal, text
from worked.kit.maths import UNDEFINED, Formula, Sym, Value, as_fraction, value_of, whole_decimal
from worked.kit.page import Paragraph, joined
from worked.topics.parsing import TOPIC
from worked.topics.treebanks.algorithms.brackets import Pair, crossings
from worked.topics.treebanks.parseval.draws import draw
from worked.topics.treebanks.parseval.inputs import WRAPPERS, Inputs
from worked.topics.treebanks.parseval.steps import C, G, M, bracket_text, counted, matches, pose

P, R, F1, CB = Sym("P"), Sym("R"), Sym("F_1"), Sym(r"\text{CB}")

PRECISION = Formula(P, M / C)
RECALL = Formula(R, M / G)
HARMONIC_MEAN = Formula(F1, 2 * P * R / (P + R))

_MOST_NAMED = 4


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if "count_root" in inputs.model_fields_set or not inputs.count_root or list(work.asked) == [crossing_brackets]:
        return
    for side, trees in (("gold", inputs.gold), ("candidate", inputs.candidate)):
        wrapper = next((tree.label for tree in trees if tree.label in WRAPPERS), None)
        if wrapper and any(gold != candidate for _, gold, candidate in inputs.sentences()):
            advice = "add `count_root: false` to leave it out, as published scores do, or `count_root: true`"
            raise Refusal(f"the scores depend on whether the outer {wrapper} counts as a bracket; {advice}", side)


def _brackets_counted(work: Work[Inputs]) -> None:
    work.because(
        "The gold tree has $G$ brackets, the candidate has $C$, and $M$ of them match. Counting brackets gives credit "
        "to a parse that is partly right."
    )
    work.need(counted)


@goal("the precision $P$", P, possible=PROBABILITY)
def precision(work: Work[Inputs]) -> Value:
    work.need(_brackets_counted)
    value = work.step("Find the precision", PRECISION, "This is the share of the candidate's brackets that are right.")
    if value is UNDEFINED:
        work.say("The candidate has no bracket that counts, so there is nothing to take a share of.")
    return value


@goal("the recall $R$", R, possible=PROBABILITY)
def recall(work: Work[Inputs]) -> Value:
    work.need(_brackets_counted)
    value = work.step("Find the recall", RECALL, "This is the share of the gold brackets that the parser found.")
    if value is UNDEFINED:
        work.say("The gold tree has no bracket that counts, so there is nothing to take a share of.")
    return value


@goal("the score $F_1$", F1, possible=PROBABILITY)
def f1(work: Work[Inputs]) -> Value:
    scores = work.need(precision), work.need(recall)
    work.begin("Take the harmonic mean")
    if scores == (0, 0):
        work.cite(HARMONIC_MEAN)
        work.say("With no match the formula would divide 0 by 0. The score is then taken to be $F_1 = 0$.")
        return value_of(0)
    work.say("$F_1$ combines the two scores, and is high only when both are.")
    # 2/3 and 4/5 are easier to combine than 2/3 and 0.8.
    as_fractions = any(whole_decimal(score) is None for score in scores)
    return work.compute(
        HARMONIC_MEAN, dict(zip((P, R), map(as_fraction, scores), strict=True)) if as_fractions else None
    )


@goal("the number of candidate brackets that cross a gold one", CB, is_count=True)
def crossing_brackets(work: Work[Inputs]) -> int:
    sentences = work.need(matches)
    work.because("Two brackets cross when they share words and neither lies inside the other.")
    work.begin("Look for crossing brackets")
    found = [(number, *crossing) for number, pairs in enumerate(sentences, 1) for crossing in crossings(pairs)]
    if not found:
        work.say("Wherever a candidate bracket shares words with a gold one, one lies inside the other. None crosses.")
    else:
        work.say("A candidate bracket counts once if it crosses any gold bracket, since no tree could hold both.")
        template = "In sentence @n, @one crosses @other." if len(sentences) > 1 else "@one crosses the gold @other."
        lines = (text(template, n=n, one=bracket_text(one), other=bracket_text(other)) for n, one, other in found)
        work.show(lambda: [Paragraph(joined(lines, " "))])
    return len(found)


def _unmatched(work: Work[Inputs]) -> list[Pair]:
    return [pair for pairs in work.need(matches) for pair in pairs if not all(pair)]


def conclude(work: Work[Inputs]) -> None:
    unmatched = _unmatched(work)
    missed, spare = [pair.gold for pair in unmatched if pair.gold], [p.candidate for p in unmatched if p.candidate]
    if not unmatched:
        if any(work.need(matches)):
            work.conclude("Every bracket matches.")
    elif len(work.inputs.gold) == 1 and max(len(missed), len(spare)) <= _MOST_NAMED:
        faults = [
            verb + joined(map(bracket_text, listed), last=" and ")
            for verb, listed in ((text("missed "), missed), (text("wrongly proposed "), spare))
            if listed
        ]
        work.conclude("The parser @faults.", faults=joined(faults, ", and "))
    if work.has(precision) and work.has(recall) and len(missed) != len(spare) and work.need(counted).matched:
        higher, size = ("Precision", "fewer") if len(missed) > len(spare) else ("Recall", "more")
        work.conclude(f"{higher} is the higher score because the parser gave {size} brackets than there should be.")


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    """Unequal sizes, so that a student who swaps precision and recall is found out."""
    tally = work.need(counted)
    return tally.matched > 0 and tally.gold != tally.candidate


def _has_wrong_label(work: Work[Inputs]) -> bool:
    spans = [{one[1:] for one in side if one} for side in zip(*_unmatched(work), strict=True)]
    return bool(spans and spans[0] & spans[1])


KIND = Kind(
    "parseval",
    "Scoring a parse with PARSEVAL",
    TOPIC,
    Inputs,
    goals=[precision, recall, f1, crossing_brackets],
    usual=lambda inputs: [precision, recall, f1],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"precision": formulas(PRECISION, RECALL, HARMONIC_MEAN)},
    formulas=[PRECISION, RECALL, HARMONIC_MEAN],
    example=(
        "gold: (S (NP (Pron she)) (VP (V drew) (NP (N ships)) (PP (P with) (NP (N crayons)))))\n"
        "candidate: (S (NP (Pron she)) (VP (V drew) (NP (NP (N ships)) (PP (P with) (NP (N crayons))))))\n"
    ),
    draw=draw,
    is_fit=is_fit,
    showing={
        "precision-higher": lambda work: work.need(counted).candidate < work.need(counted).gold,
        "recall-higher": lambda work: work.need(counted).candidate > work.need(counted).gold,
        "wrong-label": _has_wrong_label,
        "crossing": lambda work: any(map(crossings, work.need(matches))),
    },
    mistakes=[
        Mistake(
            "recall-for-precision",
            PRECISION,
            M / G,
            "Dividing by the gold brackets",
            "Precision divides by the candidate's brackets, $C$.",
        ),
        Mistake(
            "precision-for-recall",
            RECALL,
            M / C,
            "Dividing by the candidate's brackets",
            "Recall divides by the gold brackets, $G$.",
        ),
        Mistake("plain-mean", HARMONIC_MEAN, (P + R) / 2, "Taking the ordinary average", "$F_1$ is the harmonic mean."),
        Mistake(
            "forgot-two",
            HARMONIC_MEAN,
            P * R / (P + R),
            "Leaving out the factor 2",
            "The top of $F_1$ is twice the product $PR$.",
        ),
        Mistake(
            "ignored-labels",
            "labelled",
            False,
            "Matching spans whose labels differ",
            "Brackets over the same words match only if their labels agree too.",
            applies=lambda inputs: inputs.labelled,
        ),
        Mistake(
            "counted-tags",
            "count_tags",
            True,
            "Counting the tags as brackets",
            "A node directly over one word is not a bracket.",
            applies=lambda inputs: not inputs.count_tags,
        ),
        Mistake(
            "without-root",
            "count_root",
            False,
            "Leaving out the root",
            is_convention=True,
            applies=lambda inputs: inputs.count_root,
        ),
    ],
)
