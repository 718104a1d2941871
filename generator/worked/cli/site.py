"""The command that builds the study site."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from worked.cli import options
from worked.cli.running import counted, tell, with_progress_bar


@click.command()
@options.paths
@options.site_out
@options.seed
@options.jobs
@options.templates
@options.allow_files
def site(paths: Sequence[Path], allowed: Sequence[Path], out: Path, **settings: Any) -> None:
    """Build a static study site from pages and practice sheets. Exams are left out."""
    from worked.batch.finding import load_sheets
    from worked.batch.site import build_site

    began = time.monotonic()
    published = build_site(load_sheets(paths, allowed), out, progress=with_progress_bar, **settings)
    tell(published.warnings)
    left_out = f", leaving out {counted(published.exams, 'exam')}" if published.exams else ""
    click.echo(f"Built a site of {counted(published.pages, 'page')}{left_out} ({time.monotonic() - began:.1f} s)")
    click.echo(f"Open {(out / 'index.html').resolve().as_uri()}")
