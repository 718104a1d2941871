"""What a kind is written with."""

from worked.document.responses import Cells, Choice, FreeText, Quantity, Words, yes_or_no
from worked.kit.fields import FROM_FILE, Amount, Count, Lines, Model, Positive, Probability, choice, reader
from worked.kit.kind import Draw, Found, Goal, Kind, goal
from worked.kit.mistakes import Mistake, Setting
from worked.kit.wording import cell, formulas, text
from worked.kit.work import Work, writes

__all__ = [
    "FROM_FILE",
    "Amount",
    "Cells",
    "Choice",
    "Count",
    "Draw",
    "Found",
    "FreeText",
    "Goal",
    "Kind",
    "Lines",
    "Mistake",
    "Model",
    "Positive",
    "Probability",
    "Quantity",
    "Setting",
    "Words",
    "Work",
    "cell",
    "choice",
    "formulas",
    "goal",
    "reader",
    "text",
    "writes",
    "yes_or_no",
]
