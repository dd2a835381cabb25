"""Where the shipped rules, grammars and data are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

RULES = _HOME / "rules"
GRAMMARS = _HOME / "grammars"
DATA = _HOME / "data"
