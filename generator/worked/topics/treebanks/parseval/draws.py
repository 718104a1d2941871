"""Random PARSEVAL problems: a sound tree, and the same tree with a parser's usual faults."""

from random import Random

from worked.kit import Draw
from worked.kit.maths import Tree
from worked.topics.parsing.algorithms.tree_reader import bare_label, read_trees
from worked.topics.treebanks import phrases as say
from worked.topics.treebanks.algorithms.brackets import is_tag

_MISTAKEN_FOR = {"PP": "ADVP", "NP": "ADJP", "VP": "S", "S": "SBAR"}
_MISLABELLED = 0.7  # the share of draws in which a student who ignores labels is sure to be found out


def draw(given: Draw) -> dict[str, str]:
    rng = given.rng
    for stated, missing in (("gold", "candidate"), ("candidate", "gold")):
        if stated in given.stated:
            trees = say.stated_trees(given, stated)
            return {missing: "\n".join(_spoilt(rng, tree, rng.randint(1, 3)) for tree in trees)}
    scene, is_tool = rng.choice(say.SCENES), rng.random() < 0.5
    words = (
        rng.choice([say.any_subject(rng), say.definite(rng.choice(say.PEOPLE), rng.choice(say.ADJECTIVES))]),
        scene.verb,
        say.definite(rng.choice(scene.objects)),
        say.phrase("with", say.noun(rng.choice(scene.tools if is_tool else scene.parts))),
    )
    attachments: list[say.Attachment] = ["flat", "verb", "noun"]
    right = rng.choice(attachments[:2]) if is_tool else attachments[2]
    (parsed,) = read_trees(say.attached(*words, rng.choice([other for other in attachments if other != right])))
    candidate = _spoilt(rng, parsed, rng.randint(0, 1))
    if rng.random() < _MISLABELLED:  # the PP has the same words in every attachment
        candidate = candidate.replace("(PP ", f"({rng.choice(['ADVP', 'ADJP', 'SBAR'])} ")
    return {"gold": say.attached(*words, right), "candidate": candidate}


def _spoilt(rng: Random, tree: Tree, faults: int) -> str:
    """The tree with some phrases left out, mislabelled, or split in two."""
    nodes = list(tree.nodes())
    phrases = [node for node in nodes[1:] if node.children and not is_tag(node)]
    chosen = {id(node) for node in rng.sample(phrases, min(faults, len(phrases)))}
    written: dict[int, str] = {}
    for node in reversed(nodes):
        label, parts = node.label, [c if isinstance(c, str) else written[id(c)] for c in node.children] or ["ε"]
        if id(node) in chosen:
            if len(parts) > 2:
                parts[1:] = [f"({'Nom' if label == 'NP' else label} {' '.join(parts[1:])})"]
            else:
                label = rng.choice(["", _MISTAKEN_FOR.get(bare_label(label), "NP")])
        written[id(node)] = f"({label} {' '.join(parts)})" if label else " ".join(parts)
    return written[id(tree)]
