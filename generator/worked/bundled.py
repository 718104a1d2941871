"""Where the templates and the example problems are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds them in data/; a checkout has them beside generator/.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

TEMPLATES = _DATA / "templates"
PROBLEMS = _DATA / "problems"
