"""A formula's MathML as a tree, from which Typst, Word and terminal notation are printed."""

from xml.etree.ElementTree import Element, fromstring

from worked.maths.mathml import mathml

SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}  # bottom, top
INVISIBLE = "\u2061\u2062\u2063\u2064"


def math_tree(latex: str) -> Element:
    return fromstring(mathml(latex, display=True))


def text_of(element: Element) -> str:
    return "".join(element.itertext()).replace("\xa0", " ")
