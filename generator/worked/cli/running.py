"""How a command starts, reports and fails."""

import gc
import io
import signal
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

import click

from worked.errors import Refusal, WorkedError, some_of

T = TypeVar("T")
_MOST_MESSAGES = 200


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WorkedError as error:
            tell(some_of(error.messages, _MOST_MESSAGES, "... and {} more"))
        except Refusal as refusal:
            tell([str(refusal)])
        except BrokenPipeError:
            raise
        except OSError as error:
            # Of a move's two ends, the one in the hidden folder means nothing to the user.
            path = error.filename2 if ".building-" in str(error.filename) else error.filename
            tell([f"{path or 'cannot write'}: {error.strerror or error}; nothing was changed"])
        raise click.exceptions.Exit(1)


def start(main: click.Group) -> None:
    # Importing sympy and filling a chart make many objects and little garbage.
    gc.set_threshold(200_000, 50, 50)
    # Stop as Ctrl-C does, which clears away what was being written.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        main(prog_name="worked")
    finally:
        gc.freeze()  # spares the exit a pass over every object


def tell(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(message, err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_progress_bar(results: Iterable[T], count: int) -> Iterable[T]:
    if count < 4 or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Building", total=count, console=Console(stderr=True), transient=True)
