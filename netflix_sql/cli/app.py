"""The Typer application, the options that commands share, and the one error handler."""

import inspect
import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

from netflix_sql.cli.options import DATABASE

Command = Callable[..., None]

app = typer.Typer(
    help="The Netflix Prize in readable SQL. Start with: netflix-sql demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def command(*groups: list[inspect.Parameter], **details: Any) -> Callable[[Command], Command]:
    """Register a command. Its first argument is a `Context`, made from the shared options."""
    shared = [option for group in (*groups, DATABASE) for option in group]

    def register(function: Command) -> Command:
        @wraps(function)
        def run(**arguments: Any) -> None:
            from netflix_sql.cli.context import Context

            options = {option.name: arguments.pop(option.name) for option in shared}
            with Context(**options) as context:
                function(context, **arguments)

        own = list(inspect.signature(function).parameters.values())[1:]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in (*own, *shared)}
        app.command(**details)(run)
        return function

    return register


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe is UTF-8, whatever the system's code page
            utf_8 = "utf-8-sig" if stream is sys.stdin else "utf-8"
            errors = "strict" if stream is sys.stdin else "replace"
            stream.reconfigure(encoding=None if stream.isatty() else utf_8, errors=errors)
    try:
        app()
    except Exception as error:
        from netflix_sql.cli.messages import explain, say

        if (message := explain(error)) is None:
            raise
        say(f"Error: {message}")
        raise SystemExit(1) from None
