"""The `survival-course` command. Each subcommand parses its arguments and calls down."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from course_lib import __version__
from course_lib.checks import InputError

COMMANDS = ("start", "report", "worksheet", "export", "mark")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console may lack a letter of a folder's name or a group's label. Python does this for stderr already.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="survival-course", description="An interactive course in survival analysis.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"survival-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
