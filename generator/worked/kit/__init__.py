"""What a kind is written with, beside `kit.maths` and `kit.page`. A kind imports nothing else of the package."""

from worked.document.problem import Data
from worked.document.responses import MOST_CELLS_MARKED, Cells, Choice, FreeText, Quantity, Words, yes_or_no
from worked.errors import Fault, KeyPath, Refusal, nearest, quoted, some_of
from worked.kit.fields import (
    FROM_FILE,
    Amount,
    Count,
    Lines,
    Model,
    Names,
    Positive,
    Probability,
    choice,
    normal_name,
    read_amount,
    read_count,
    read_positive,
    reader,
    split_names,
    up_to,
)
from worked.kit.kind import PROBABILITY, Draw, Found, Goal, Kind, goal
from worked.kit.mistakes import Mistake, Setting
from worked.kit.solution import stated
from worked.kit.tables import Conditionals, Numbers, NumberTable, transposed
from worked.kit.trellis import Fold, Trellis, Way, over
from worked.kit.unknowns import as_given, is_unknown, or_unknown, solve_for
from worked.kit.wording import cell, equals_product, equation, formulas, roughly, side_by_side, text
from worked.kit.work import Work, writes

__all__ = [
    "FROM_FILE",
    "MOST_CELLS_MARKED",
    "PROBABILITY",
    "Amount",
    "Cells",
    "Choice",
    "Conditionals",
    "Count",
    "Data",
    "Draw",
    "Fault",
    "Fold",
    "Found",
    "FreeText",
    "Goal",
    "KeyPath",
    "Kind",
    "Lines",
    "Mistake",
    "Model",
    "Names",
    "NumberTable",
    "Numbers",
    "Positive",
    "Probability",
    "Quantity",
    "Refusal",
    "Setting",
    "Trellis",
    "Way",
    "Words",
    "Work",
    "as_given",
    "cell",
    "choice",
    "equals_product",
    "equation",
    "formulas",
    "goal",
    "is_unknown",
    "nearest",
    "normal_name",
    "or_unknown",
    "over",
    "quoted",
    "read_amount",
    "read_count",
    "read_positive",
    "reader",
    "roughly",
    "side_by_side",
    "solve_for",
    "some_of",
    "split_names",
    "stated",
    "text",
    "transposed",
    "up_to",
    "writes",
    "yes_or_no",
]
