"""Ambiguous English sentences of five words, each with the small grammars that give it two readings."""

from dataclasses import dataclass
from random import Random

from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol, Word


@dataclass(frozen=True)
class Construction:
    """A scene has a choice of words for each place. In a rule, `2` is the word at place 2 and `2*` another choice."""

    scenes: tuple[str, ...]
    binary: str  # already in Chomsky normal form
    with_long_rule: str
    with_units: str = ""
    with_both: str = ""
    unambiguous: str = ""  # an order of the places that has one parse
    uncovered: str = ""  # an order that is good English, but has none


# Does the last phrase go with the verb or with its object?
ATTACHMENT = Construction(
    scenes=(
        "guards/tourists/children/farmers watched/spotted/saw/followed sailors/hikers/climbers/strangers "
        "with binoculars/telescopes/cameras",
        "police/soldiers/villagers/rangers chased/stopped/frightened/tracked thieves/poachers/bandits/smugglers "
        "with dogs/sticks/torches/horses",
        "reporters/teachers/officials/scientists met/interviewed/photographed/thanked students/artists/workers/voters "
        "in/near/outside Delhi/Paris/Cairo/Lima/Oslo",
        "nurses/doctors/volunteers/neighbours helped/treated/visited patients/children/players/runners "
        "with bandages/crutches/masks",
        "parents/agents/lawyers/editors called/phoned/emailed/invited friends/clients/writers/cousins "
        "from/in Chennai/London/Nairobi/Tokyo",
        "hosts/pupils/fans/singers greeted/welcomed/surprised guests/visitors/winners/dancers "
        "with flowers/gifts/banners/drums",
    ),
    binary="S > NP VP; VP > V NP | VP PP; NP > NP PP | 0 | 2 | 4; PP > P NP; V > 1 | 1*; P > 3",
    with_units="S > NP VP; VP > V NP | VP PP; NP > Nom | 0; Nom > Nom PP | 2 | 4; PP > P NP; V > 1 | 1*; P > 3",
    with_long_rule="S > NP VP; VP > V NP | V NP PP; NP > NP PP | 0 | 2 | 4; PP > P NP; V > 1 | 1*; P > 3",
    with_both="S > NP VP; VP > V NP | V NP PP; NP > Nom | 0; Nom > Nom PP | 2 | 4; PP > P NP; V > 1 | 1*; P > 3",
    unambiguous="03412",
    uncovered="34012",
)

# Is the word in -ing a verb or an adjective?
PARTICIPLE = Construction(
    scenes=(
        "the/these/those/our guests/hosts/singers/actors/teachers are/were "
        "entertaining/amusing/charming/inspiring children/people/students/visitors",
        "the/these/those/our boys/tenants/tourists/drummers are/were "
        "annoying/irritating/frightening/boring neighbours/people/passengers/customers",
        "the/these/those/our women/men/strangers/students are/were visiting relatives/friends/nurses/professors",
    ),
    binary="S > NP VP; VP > V NP | Aux VP; NP > Det N | Adj N | 4; Det > 0; N > 1 | 4; V > 2 | 3; Aux > 2; Adj > 3",
    with_units="S > NP VP; VP > V NP | Aux VP; NP > Det N | N; N > Adj N | 1 | 4; Det > 0; V > 2 | 3; Aux > 2; Adj > 3",
    with_long_rule="S > NP VP; VP > V NP | Aux V NP; NP > Det N | Adj N | 4; Det > 0; N > 1 | 4; V > 2 | 3; Aux > 2; "
    "Adj > 3",
    with_both="S > NP VP; VP > V NP | Aux V NP; NP > Det N | N; N > Adj N | 1 | 4; Det > 0; V > 2 | 3; Aux > 2; "
    "Adj > 3",
    uncovered="20134",
)

# Is the verb the third word or the fourth?
HEADLINE = Construction(
    scenes=(
        "the/our nurse/doctor/chaplain visits/calls calm/upset patients/parents/children",
        "the/our council/government/union plans/demands/promises upset/calm voters/workers/farmers",
        "the/our inspector/officer/patrol reports/signals alert/slow drivers/cyclists/pilots",
        "the/our manager/factory/company orders/fines idle/upset workers/drivers/builders",
    ),
    binary="S > NP VP; VP > V NP; NP > Det N | NP N | Adj N | 4; Det > 0; N > 1 | 2 | 4; V > 2 | 3; Adj > 3",
    with_long_rule="S > NP VP; VP > V NP; NP > Det N | Det N N | Adj N | 4; Det > 0; N > 1 | 2 | 4; V > 2 | 3; Adj > 3",
)

# How far does the adjective reach? Both trees use the same rules, so they tie.
COORDINATION = Construction(
    scenes=(
        "young/old/tired/happy men/teachers/farmers/singers and women/students/sailors/dancers "
        "laughed/waited/cheered/arrived",
        "small/hungry/wild/noisy dogs/goats/ducks and cats/sheep/geese escaped/slept/appeared",
    ),
    binary="S > NP VP; NP > Adj NP | NP ConjP | 1 | 3; ConjP > Conj NP; VP > 4 | 4*; Adj > 0 | 0*; Conj > 2",
    with_units="S > NP VP; NP > Adj NP | NP ConjP | 1 | 3; ConjP > Conj NP; VP > V; V > 4 | 4*; Adj > 0 | 0*; Conj > 2",
    with_long_rule="S > NP VP; NP > Adj NP | NP Conj NP | 1 | 3; VP > 4 | 4*; Adj > 0 | 0*; Conj > 2",
    with_both="S > NP VP; NP > Adj NP | NP Conj NP | 1 | 3; VP > V; V > 4 | 4*; Adj > 0 | 0*; Conj > 2",
)


def filled_in(rng: Random, scene: str, skeleton: str) -> tuple[list[str], list[Rule]]:
    """A sentence of the scene, and the skeleton's rules with its words in them."""
    choices = [rng.sample(place.split("/"), place.count("/") + 1) for place in scene.split()]

    def symbol(name: str) -> Symbol:
        if name[0].isdigit():
            return Word(choices[int(name[0])][name.count("*")])
        return Word(name) if name.islower() else name

    rules = []
    for line in skeleton.split(";"):
        left, rights = line.split(">")
        rules += [Rule(left.strip(), tuple(map(symbol, right.split()))) for right in rights.split("|")]
    return [words[0] for words in choices], rules
