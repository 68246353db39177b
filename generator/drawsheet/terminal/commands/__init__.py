"""The command line. Each command imports what it needs when it runs, so that the quick ones start quickly."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click
from click import Command

from drawsheet.desk.replies import Styled
from drawsheet.model.problems import Refusal
from drawsheet.terminal import console
from drawsheet.terminal.commands import club, event, options


class _Commands(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[str | None, Command | None, list[str]]:
        """`drawsheet FILE` means `drawsheet run FILE`. A bare word is more likely a slip for a command."""
        first = Path(args[0])
        if args[0] not in self.commands and (first.suffix or first.is_file() or first.name != args[0]):
            args = ["run", *args]
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, commands=[*event.ALL, *club.ALL], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="drawsheet")
@options.anywhere
def commands() -> None:
    """Run a club tournament from one text file. To begin: drawsheet run night.txt --serve"""


def main() -> None:
    console.prepare()
    # A closed terminal or a polite kill ends like Ctrl-D, so that the pages are brought up to date first.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # Under nohup, a hang-up stays ignored.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: sys.exit(0))
    try:
        commands(prog_name="drawsheet")
    except Refusal as refusal:
        console.refuse(refusal)
        sys.exit(1)
    except OSError as error:
        with suppress(OSError):
            console.complain(Styled(str(error), "error"))
        # Whatever could not be printed must not fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
