"""Signs, outside the chosen columns, that those columns do not hold the same thing for every patient."""

import re

from course_lib.checks import InputError, quote
from course_lib.own_data.columns.cells import as_name, name_key, words
from course_lib.own_data.reading.body import Body


def refuse_moved_columns(body: Body, used: list[int]) -> None:
    """Refuse a repeated header that has the `used` columns in other places."""
    names = [name_key(body.header[place]) for place in used]
    for at, row in body.whole_rows().items():
        found = list(map(name_key, row))
        if set(names) <= set(found) and [found[place] for place in used] != names:
            raise InputError(
                f"The header is repeated in row {body.rows[at]}, with the columns in another order. "
                "Put the columns below it in the same order as those above.",
                rows=[int(body.rows[at])],
            )


def refuse_table_beside(body: Body, outcome: list[int], keys: list[int]) -> None:
    """Refuse a second set of the outcome's headings, if it comes with other ids or groups. Those are the `keys`."""
    stems = [re.sub(r"[\d ]", "", words(cell)) for cell in body.header]

    def twins(place: int) -> list[int]:
        return [other for other, stem in enumerate(stems) if stem and stem == stems[place] and other != place]

    for place in keys:
        for twin in twins(place):
            is_block = all(each + twin - place in twins(each) for each in outcome)
            if is_block and any(row[twin] != row[place] and as_name(row[twin]) for row in body.whole_rows().values()):
                raise InputError(
                    f"The column {quote(as_name(body.header[twin]))} seems to belong to a second table, beside the "
                    "first. If it holds more patients, move them below the others. If not, delete or rename it."
                )
