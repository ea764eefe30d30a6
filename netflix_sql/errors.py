"""The one exception that netflix-sql raises on purpose."""

import difflib
from collections.abc import Iterable


class NetflixSqlError(Exception):
    """Something the user can put right. The message names the cause and the next step."""


def unknown(kind: str, name: str, known: Iterable[str], advice: str) -> NetflixSqlError:
    """The error for a name that is not there, with the names that come close."""
    names = list(known)
    close = [other for other in names if other.endswith(f".{name}")]
    close = close or difflib.get_close_matches(name, names, n=2)
    guess = f"Did you mean {' or '.join(close)}? " if close else ""
    return NetflixSqlError(f"There is no {kind} {name!r}. {guess}{advice}")
