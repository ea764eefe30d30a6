"""A step is one SQL statement that makes one table, view or macro. This reads files into steps."""

import itertools
import re
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import duckdb

from netflix_sql.errors import NetflixSqlError

_NAME = r"[a-z_][a-z0-9_]*"
# Each directive, and the form of what follows it. docs/architecture.md says what they mean.
DIRECTIVES = {
    "title": r".+",
    "column": r"\w+: .+",
    "try": rf"{_NAME}: .+",
    "bars": _NAME,
    "shareable": "",
    "batches": _NAME,
    "repeat": rf"{_NAME}(, {_NAME})*",
    "for": rf"[a-z] {_NAME}\.{_NAME}",
    "given": rf"{_NAME} = {_NAME}(, {_NAME} = {_NAME})*",
}
_HEADER = re.compile(r"(?:[ \t]*(?:--[^\n]*)?\n)*\s*")
_DIRECTIVE = re.compile(r"(?m)^@(.*(?:\n .*)*)\n?")  # an indented line goes on with it
_CREATE = re.compile(
    r"CREATE\s+(?:OR\s+REPLACE\s+)?(?P<temp>TEMP\s+)?(?:"
    r"TABLE\s+(?P<settings>\w+_settings)\s*(?=\()"
    r"|(?P<word>TABLE|VIEW)\s+(?P<relation>\w+)\s+AS\b"
    r"|MACRO\s+(?P<macro>\w+)\s*\((?P<parameters>[^()]*)\)\s*AS\b(?P<rows>\s+TABLE\b)?)",
    re.I,
)


@dataclass(frozen=True)
class Step:
    name: str
    file: str  # for messages
    text: str  # the statement with its comment
    kind: str  # TABLE, VIEW, MACRO or MACRO TABLE, as DROP and COMMENT ON take it
    body: str  # what follows AS; for settings, the list of columns
    line: int  # on which the body starts
    temp: bool  # it exists only while something needs it
    is_settings: bool
    parameters: Mapping[str, str]  # a macro's, each with the SQL of its default, or ''
    method: str  # the comment without its directives
    directives: Mapping[str, list[str]] = field(repr=False)
    owner: str | None = None  # the user's model that this is part of

    @property
    def description(self) -> str:
        """The comment's first paragraph, up to any formula."""
        return " ".join(re.split(r"\n\n|\n  ", self.method)[0].split())

    @property
    def is_macro(self) -> bool:
        return self.kind.startswith("MACRO")

    @property
    def head(self) -> str:
        """What stands between CREATE and the body."""
        if not self.is_macro:
            return f"{self.kind} {self.name}{'' if self.is_settings else ' AS'}"
        listed = (f"{key} := {value}" if value else key for key, value in self.parameters.items())
        return f"MACRO {self.name}({', '.join(listed)}) AS{self.kind.removeprefix('MACRO')}"

    @property
    def given(self) -> dict[str, str]:
        """From `@given a = x, b = y`."""
        return dict(pair.split(" = ") for pair in self.listed("given"))

    def get(self, directive: str) -> str | None:
        return self.directives[directive][0] if directive in self.directives else None

    def listed(self, directive: str) -> list[str]:
        """The items of a directive such as `@repeat a, b`."""
        return value.split(", ") if (value := self.get(directive)) else []

    def labelled(self, directive: str) -> dict[str, str]:
        """Every `@directive label: text` line, by label."""
        return dict(line.split(": ", 1) for line in self.directives.get(directive, []))


def parse_file(
    name: str, file: str, text: str, owner: str | None = None, *, strict: bool = True
) -> list[Step]:
    """A file's statements. A bare SELECT makes the table `name`.

    The comment at the head of the file, up to an empty line, belongs to the step of that name.
    Without `strict`, directives that are not known are passed over.
    """
    statements = _statements(text)
    opening = ""
    if len(statements) > 1 and (found := re.match(r"(--.*\n)+\n", text)):
        opening, statements[0] = found[0], statements[0][found.end() :]
    lines = itertools.accumulate(
        (statement.count("\n") for statement in statements), initial=opening.count("\n") + 1
    )
    steps = []
    for statement, line in zip(statements, lines, strict=False):
        step = _parse(name, file, statement, line, strict)
        if opening and step.name.lstrip("_") == name:
            whole = _parse(name, file, opening + statement.lstrip("\n"), 1, strict)
            step = replace(whole, line=step.line)
        steps.append(replace(step, owner=owner))
    if len({step.name for step in steps}) < len(steps):
        raise not_one_select(file)
    return steps


def not_one_select(file: str) -> NetflixSqlError:
    return NetflixSqlError(
        f"{file} must hold exactly one SELECT, which makes the table "
        f"{PurePath(file).stem}, or else CREATE TABLE, VIEW or MACRO ... AS under other names."
    )


def _statements(text: str) -> list[str]:
    """The text, cut at each semicolon that ends a statement."""
    if ";" not in text:
        return [text]
    raw = text.encode()
    code = [at for at, kind in duckdb.tokenize(text) if kind.name != "comment"]
    ends = [at for at in code if raw[at : at + 1] == b";"]
    bounds = zip([0, *(end + 1 for end in ends)], [*ends, len(raw)], strict=True)
    found = [raw[a:b].decode() for a, b in bounds if bisect(code, a - 1) < bisect(code, b - 1)]
    return found or [text]


def _parse(name: str, file: str, text: str, line: int, strict: bool) -> Step:
    header = match[0] if (match := _HEADER.match(text)) else ""
    method, directives = _read_header(file, header, line, strict)
    create = _CREATE.match(text, len(header))
    parts = create.groupdict() if create else {}
    start = create.end() if create else len(header)
    kind = (parts.get("word") or "TABLE").upper()
    if parts.get("macro"):
        kind = "MACRO TABLE" if parts["rows"] else "MACRO"
    declared = (part.partition(":=") for part in (parts.get("parameters") or "").split(","))
    return Step(
        name=(parts.get("macro") or parts.get("relation") or parts.get("settings") or name).lower(),
        file=file,
        text=text.strip() + "\n",
        kind=kind,
        body=text[start:],
        line=line + text.count("\n", 0, start),
        temp=bool(parts.get("temp")),
        is_settings=bool(parts.get("settings")),
        parameters={key.strip(): value.strip() for key, _, value in declared if key.strip()},
        method=method,
        directives=directives,
    )


def _read_header(
    file: str, header: str, first_line: int, strict: bool
) -> tuple[str, dict[str, list[str]]]:
    text = re.sub(r"(?m)^[ \t]*(-- ?)?|[ \t\r]+$", "", header)
    directives: dict[str, list[str]] = {}
    for found in _DIRECTIVE.finditer(text):
        line = re.sub(r"\n +", " ", found[1])
        directive, _, value = line.partition(" ")
        if directive in DIRECTIVES and re.fullmatch(DIRECTIVES[directive], value.strip()):
            directives.setdefault(directive, []).append(value.strip())
        elif strict:
            number = first_line + text.count("\n", 0, found.start())
            raise NetflixSqlError(
                f"{file}, line {number}: '@{line}' is not a directive. Take out the @, "
                "or see docs/architecture.md for the directives and their forms."
            )
    return re.sub(r"(?m)^noqa:.*\n?", "", _DIRECTIVE.sub("", text)).strip(), directives
