"""The `worked` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import click

from worked.cli.authoring import kinds, new, schema, serve
from worked.cli.building import build, check, practice, solve
from worked.cli.running import Commands, start
from worked.cli.site import site


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="worked")
def main() -> None:
    """Fully worked NLP exam solutions from a few lines of YAML."""


for command in (build, solve, practice, check, kinds, new, schema, site, serve):
    main.add_command(command)


def run() -> None:
    start(main)
