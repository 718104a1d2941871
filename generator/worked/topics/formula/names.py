"""A name as maths: `lambda`, `w_1`, `c_star`, `d_model`."""

import re
import unicodedata

from worked.kit.maths import words

_GREEK = {
    *[
        "alpha",
        "beta",
        "gamma",
        "delta",
        "epsilon",
        "zeta",
        "eta",
        "theta",
        "iota",
        "kappa",
        "lambda",
        "mu",
        "nu",
        "xi",
        "pi",
        "rho",
        "sigma",
        "tau",
    ],
    *[
        "upsilon",
        "phi",
        "chi",
        "psi",
        "omega",
        "Gamma",
        "Delta",
        "Theta",
        "Lambda",
        "Xi",
        "Pi",
        "Sigma",
        "Phi",
        "Psi",
        "Omega",
    ],
}
_ACCENTS = ("hat", "bar", "tilde")
_RAISED = {"star": "^*", "prime": "'"}


def latex_of(name: str) -> str:
    base, *rest = filter(None, re.sub(r"^([^\W\d_]+?)(\d+)(?=_|$)", _with_its_number, name).split("_"))
    marks = [part for part in rest if part in (*_ACCENTS, *_RAISED)]
    rest = [part for part in rest if part not in marks]
    if not _is_a_letter(base):  # avg_len is two words, but loss_1 has a subscript
        count = next((at for at, part in enumerate(rest) if part.isdigit() or _is_a_letter(part)), len(rest))
        base, rest = " ".join([base, *rest[:count]]), rest[count:]
    latex = _part(base)
    for accent in (mark for mark in marks if mark in _ACCENTS):
        latex = rf"\{accent}{{{latex}}}"
    lowered = ",".join(map(_part, rest))
    latex += "" if not lowered else f"_{lowered}" if len(lowered) == 1 else f"_{{{lowered}}}"
    return latex + next((_RAISED[mark] for mark in marks if mark in _RAISED), "")


def _with_its_number(match: re.Match[str]) -> str:
    return f"{match[1]}_{match[2]}" if _is_a_letter(match[1]) else match[0]


def _greek(part: str) -> str:
    if len(part) == 1 and (named := unicodedata.name(part, "").split())[:1] == ["GREEK"]:
        spelt = named[-1].lower().replace("lamda", "lambda")
        part = spelt.title() if part.isupper() else spelt
    return part if part in _GREEK else ""


def _is_a_letter(part: str) -> bool:
    return (len(part) == 1 and part.isascii()) or bool(_greek(part))


def _part(part: str) -> str:
    if greek := _greek(part):
        return f"\\{greek}"
    return part if part.isascii() and (len(part) == 1 or part.isdigit()) else words(part)
