"""The commands that help to write specs: kinds, new, schema and serve."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from worked.cli import options
from worked.cli.running import tell


@click.command()
@click.argument("names", metavar="[KIND]...", nargs=-1)
@click.option("--markdown", is_flag=True, help="Print the full reference as Markdown.")
def kinds(names: Sequence[str], markdown: bool) -> None:
    """List the kinds of problem, or describe those named."""
    from worked.batch.reference import listing, reference
    from worked.spec.starter import own_starter, written_by_authors
    from worked.topics import all_kinds, kind_named

    if not (names or markdown):
        click.echo(listing(all_kinds(tell)).strip())
        return
    solved = [kind_named(name) for name in names if not written_by_authors(name)] if names else all_kinds(tell)
    described = [reference(solved, "md" if markdown else "txt")] if solved else []
    described += map(own_starter, filter(None, map(written_by_authors, names)))
    click.echo("\n".join(described).strip())


@click.command()
@click.argument("kind")
def new(kind: str) -> None:
    """Print a commented spec that builds as it is."""
    from worked.spec.starter import own_starter, starter, written_by_authors
    from worked.topics import kind_named

    own = written_by_authors(kind)
    click.echo(own_starter(own) if own else starter(kind_named(kind)), nl=False)


@click.command()
def schema() -> None:
    """Print the JSON Schema of a spec, for completion in editors."""
    import json

    from worked.spec import schema

    click.echo(json.dumps(schema.schema(), indent=1))


@click.command()
@options.paths
@click.option("-p", "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 is any free one.")
@options.seed
@options.allow_files
def serve(paths: Sequence[Path], allowed: Sequence[Path], port: int, seed: str | None) -> None:
    """Preview specs in a browser, which reloads on each save. Writes nothing."""
    from worked.batch.preview import Previews
    from worked.batch.server import Server

    with Server(Previews(paths, seed, tell, allowed), port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Serving at {server.url} (Ctrl-C stops it)")
        server.serve_forever()
