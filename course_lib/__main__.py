"""`python -m course_lib` is the `survival-course` command."""

from course_lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
