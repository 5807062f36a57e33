"""From a user's spreadsheet to a Cohort. `reader` has the steps in order."""

from course_lib.own_data.reading.opening import SUFFIXES, File, open_file
from course_lib.own_data.reading.source import Source

__all__ = ["SUFFIXES", "File", "Source", "open_file"]
