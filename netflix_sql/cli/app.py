"""The Typer application, the options that commands share, and the one error handler."""

import inspect
import io
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from netflix_sql.cli.options import Format

app = typer.Typer(
    help="The Netflix Prize in readable SQL. Start with: netflix-sql demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _option(
    name: str, kind: Any, default: object, *flags: str, **details: Any
) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(*flags, **details)]
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=default, annotation=annotation)


def command(
    *, rows: bool = True, **details: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a command. Its first argument is a `Context`, made from the shared options."""
    shared = [
        _option("db", Path, Path("netflix.duckdb"), "--db", metavar="FILE", help="The database."),
        _option(
            "memory_limit", str | None, None, metavar="SIZE", help="Such as 2GB. [1.75GB a core]"
        ),
        _option("threads", int | None, None, min=1, max=1024, metavar="N", help="[one a core]"),
    ]
    if rows:
        shared.append(_option("format", Format | None, None, help="How to print rows. [table]"))

    def register(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def run(**arguments: Any) -> None:
            from netflix_sql.cli.context import Context

            options = {option.name: arguments.pop(option.name) for option in shared}
            with Context(**options, allow_files=arguments.get("allow_files", False)) as context:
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
        _fail(error)


def _fail(error: Exception) -> NoReturn:
    from netflix_sql.cli.messages import explain, say

    message = explain(error)
    if message is None:
        raise error
    say(f"Error: {message}")
    raise SystemExit(1)
