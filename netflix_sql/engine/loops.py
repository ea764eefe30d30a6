"""The two loops that let one formula stand for a row of numbered columns.

for_each(k, p_k * 2) AS twice_k   ->  p_1 * 2 AS twice_1, p_2 * 2 AS twice_2, ...
sum_over(k, p_k * q_k)            ->  (p_1 * q_1 + p_2 * q_2 + ...)
"""

import re
from collections.abc import Mapping

_LOOP = re.compile(r"\b(for_each|sum_over)\(\s*([a-z]),|--.*|'[^']*'")
_BRACKET = re.compile(r"[()]|--.*|'[^']*'")
_ALIAS = re.compile(r"\s+AS\s+\w+", re.I)


def write_out(sql: str, counts: Mapping[str, int]) -> str:
    """The SQL with each loop written out, from 1 to the count of its letter."""
    loop = next((found for found in _LOOP.finditer(sql) if found[2] in counts), None)
    if loop is None:
        return sql
    end = _closing_bracket(sql, loop.end())
    term, rest = f"({sql[loop.end() : end]})", sql[end + 1 :]
    if loop[1] == "for_each" and (alias := _ALIAS.match(rest)):
        term, rest = term + alias[0], rest[alias.end() :]
    letter = re.compile(rf"(?<![A-Za-z0-9]){loop[2]}(?!\w)")
    terms = [letter.sub(str(number), term) for number in range(1, counts[loop[2]] + 1)]
    written = ", ".join(terms) if loop[1] == "for_each" else f"({' + '.join(terms)})"
    return sql[: loop.start()] + write_out(written, counts) + write_out(rest, counts)


def _closing_bracket(sql: str, start: int) -> int:
    depth = 1
    for mark in _BRACKET.finditer(sql, start):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth == 0:
            return mark.start()
    return len(sql)
