"""Fully worked NLP exam solutions from a few lines of YAML.

>>> worked.solve({"kind": "adjusted-count", "N": 20, "V": 5, "c": 10}).answers["adjusted_count"]
Fraction(44, 5)
"""

from typing import TYPE_CHECKING

__all__ = ["Result", "Solution", "Spec", "WorkedError", "load", "parse", "solve"]

if TYPE_CHECKING:
    from worked.api import Result, Solution, Spec, WorkedError, load, parse, solve
else:
    # The API is imported on first use, since `worked --help` passes through here too.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'worked' has no attribute '{name}'")
        from worked import api

        return getattr(api, name)

    def __dir__():
        return [*globals(), *__all__]
