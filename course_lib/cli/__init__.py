"""The `survival-course` command. Each subcommand parses its arguments and calls down."""

import argparse
import sys
from collections.abc import Sequence

from course_lib import __version__
from course_lib.checks import InputError
from course_lib.cli import report, start, worksheet


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(prog="survival-course", description="An interactive course in survival analysis.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in {"start": start, "report": report, "worksheet": worksheet}.items():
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
