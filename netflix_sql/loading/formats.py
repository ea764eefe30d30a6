"""What each kind of file holds, and the role of each column, from formats.toml or --columns."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from netflix_sql.errors import NetflixSqlError

Roles = tuple[str, ...]  # one for each column; "" for a column that has none

_TEXT = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
for _word, _pattern in tomllib.loads(_TEXT)["words"].items():
    _TEXT = _TEXT.replace(f"<{_word}>", f"(?:{_pattern})")
KNOWN = tomllib.loads(_TEXT)
_NOT_OF_THE_NAME = re.compile(r"(?s)[(\[:].*|[\W_]")


def plain(name: str) -> str:
    """'User ID', 'userId' and 'user_id:token' are one name; so are 'Rating (1-5)' and 'rating'."""
    return _NOT_OF_THE_NAME.sub("", name.casefold())


@dataclass(frozen=True)
class Content:
    """One kind of file, as formats.toml describes it."""

    noun: str
    required: Sequence[str]
    names: Mapping[str, list[str]]  # for each role, patterns from the surest to the least sure
    block_lines: Sequence[Sequence[str]] = ()
    order: Sequence[str] = ()
    is_given: bool = False  # by --columns

    @staticmethod
    def of(noun: str, **surest: str) -> "Content":
        """`surest` gives a role one more name, which goes before the others."""
        known = KNOWN["content"][noun]
        names = {
            role: [pattern for key in keys.split() for pattern in KNOWN["names"][key]]
            for role, keys in known["names"].items()
        }
        names |= {role: [name, *names[role]] for role, name in surest.items()}
        return Content(noun, **known | {"names": names})

    def roles(self, header: Sequence[str]) -> Roles:
        """The roles that a row would give as a header. Columns with an equal claim share one."""
        names, roles = [plain(cell) for cell in header], [""] * len(header)
        for role, patterns in self.names.items():
            for pattern in (pattern for pattern in patterns if role not in roles):
                claims = (role if re.fullmatch(pattern, name) else "" for name in names)
                roles = [old or new for old, new in zip(roles, claims, strict=True)]
        # A second column of years or genres is just one more column.
        return tuple(
            "" if r in KNOWN["lenient"] and r in roles[:n] else r for n, r in enumerate(roles)
        )

    def missing(self, roles: Sequence[str]) -> list[str]:
        return [need for need in self.required if not set(need.split(" or ")) & set(roles)]


RATINGS = Content.of("ratings")


def given_columns(words: Sequence[str]) -> Content:
    """Ratings as --columns describes them: by position, or by the header's names."""
    entries = [word.partition("=") for word in words]
    roles = tuple(RATINGS.roles([word])[0] for word, _, _ in entries)
    names = {role: [plain(name)] for role, (_, _, name) in zip(roles, entries, strict=True)}
    by_name = any(name for _, _, name in entries)
    faults = [
        f"{word!r} is not user, movie, rating or date"
        for (word, _, _), role in zip(entries, roles, strict=True)
        if not role and plain(word) not in ("", "skip")
    ]
    unclear = [role for role in RATINGS.names if roles.count(role) > 1] + RATINGS.missing(roles)
    faults += [f"it must name the {role} column once" for role in unclear]
    if faults or (by_name and ("" in names or [""] in names.values())):
        raise NetflixSqlError(
            f"--columns: {faults[0] if faults else 'it mixes positions with names'}. Give each "
            "column's role in order, with - for one to skip, or pick columns by name as role=NAME."
        )
    if by_name:
        return replace(RATINGS, required=roles, names=names, is_given=True)
    return replace(RATINGS, order=roles, is_given=True)


def columns_flag(header: Sequence[str], roles: Sequence[str]) -> str:
    """The --columns that gives these roles, ready to paste into any shell."""
    names = [plain(cell) for cell in header]
    used = [(role, cell) for role, cell in zip(roles, header, strict=True) if role]
    if all(plain(cell) and names.count(plain(cell)) == 1 for _, cell in used):
        safe = ((role, cell if cell.isidentifier() else plain(cell)) for role, cell in used)
        return "--columns " + ",".join(map("=".join, safe))
    return "--columns " + ",".join(role or "-" for role in roles).rstrip(",-")
