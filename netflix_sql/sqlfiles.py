"""Where the packaged SQL lies, and how names and text get into it safely."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries sql/ and data/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent
SQL_FOLDER = _ROOT / "sql"
SAMPLE_FOLDER = _ROOT / "data" / "sample"


def read_sql(file: str, /, **slots: object) -> str:
    """A statement beside its Python, with each ${slot} filled in as given: quote what needs it."""
    text = (_PACKAGE / f"{file}.sql").read_text(encoding="utf-8")
    return re.sub(r"\$\{(\w+)\}", lambda slot: str(slots[slot[1]]), text)


def identifier(name: str) -> str:
    """A name, quoted for SQL."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    """Text, quoted for the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"
