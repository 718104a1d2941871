"""What a kind is written with."""

from worked.kit.fields import FROM_FILE, Amount, Count, Lines, Model, Positive, Probability, choice, reader
from worked.kit.kind import Draw, Found, Goal, Kind, Quantity, Verdict, goal
from worked.kit.mistakes import Mistake, Setting
from worked.kit.wording import cell, formulas, text
from worked.kit.work import Work, writes

__all__ = [
    "FROM_FILE",
    "Amount",
    "Count",
    "Draw",
    "Found",
    "Goal",
    "Kind",
    "Lines",
    "Mistake",
    "Model",
    "Positive",
    "Probability",
    "Quantity",
    "Setting",
    "Verdict",
    "Work",
    "cell",
    "choice",
    "formulas",
    "goal",
    "reader",
    "text",
    "writes",
]
