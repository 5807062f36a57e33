"""What calamine does not tell: how far a sheet reaches, hidden rows, formulas with no result, footnotes, comments."""

import fnmatch
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from course_lib.checks import InputError
from course_lib.own_data.columns.cells import MAX_CELLS, MAX_ROWS, check_size, is_error
from course_lib.own_data.reading.sheet import Unseen

_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_STYLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"(?:[^>]*? s="(\d+)")?')
_BYTES_JUDGED = 1_500_000
# As red, green and blue; as the theme's first two colours; and as places in the old palette.
_PLAIN_COLOURS = ("000000", "FFFFFF", "0", "1", "64", "65")
_WORTH_PARSING = re.compile(rb"""[<:]f[ >]|hidden=["'](1|true)|:visibility=|:formula=|superscript""")
_TRUE = ("1", "true")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _column_number(letters: bytes) -> int:
    return reduce(lambda column, letter: 26 * column + letter - ord("@"), letters, 0)


def check_reach(archive: ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner would use up all memory."""

    def cells(addresses: Iterator[re.Match[bytes]]) -> int:
        rows, letters = 0, b""
        for address in addresses:
            rows, letters = max(rows, int(address[2])), max(letters, address[1].rjust(3, b"@"))
        return rows * _column_number(letters)

    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
    for name in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
        with archive.open(name) as part:
            stated = cells(_DIMENSION.finditer(part.read(4096)))
        # The stated size counts cells that are only formatted, so it can clear a sheet but not condemn it.
        if not 1 < stated <= MAX_CELLS and (used := cells(_FILLED_CELL.finditer(archive.read(name)))) > MAX_CELLS:
            raise InputError(
                f"A sheet spans {used:,} cells, and the limit is {MAX_CELLS:,}. "
                "Delete any stray cell far from the table, or save the columns that you need as CSV."
            )


def unseen_in(archive: ZipFile, sheet: str) -> Unseen:
    """A sheet's hidden or crossed-out rows, uncalculated formulas, footnote numbers and comments. Column A is 0."""
    parts = archive.namelist()
    if "content.xml" in parts:
        return _unseen_in_ods(archive.read("content.xml"), sheet)
    book = fromstring(archive.read("xl/workbook.xml"))
    entry = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    target = next(
        e.attrib["Target"] for e in fromstring(archive.read("xl/_rels/workbook.xml.rels")) if e.get("Id") == link
    )
    own_part = _part(archive, target)
    xml = archive.read(own_part)
    never_opened = any(each.get("fullCalcOnLoad") in _TRUE for each in book.iterfind("{*}calcPr"))
    styles = fromstring(archive.read("xl/styles.xml")) if "xl/styles.xml" in parts else Element("none")
    struck = _struck_styles(styles)
    marked = _footnoted_strings(archive.read("xl/sharedStrings.xml")) if "xl/sharedStrings.xml" in parts else set()
    is_worth_parsing = struck or marked or _WORTH_PARSING.search(xml)
    unseen = _unseen_in_xlsx(xml, never_opened, struck, marked) if is_worth_parsing else Unseen()
    return unseen._replace(comments=_comments(archive, own_part), coloured=_coloured_rows(xml, styles))


def _part(archive: ZipFile, target: str) -> str:
    """The name of the part at which a link points."""
    return next(part for part in archive.namelist() if part.lower().endswith(target.lower().lstrip("./")))


def _comments(archive: ZipFile, sheet_part: str) -> dict[int, dict[int, str]]:
    folder, _, name = sheet_part.rpartition("/")
    links = f"{folder}/_rels/{name}.rels"
    comments: dict[int, dict[int, str]] = defaultdict(dict)
    for link in fromstring(archive.read(links)) if links in archive.namelist() else ():
        if link.attrib["Type"].endswith("/comments"):
            for comment in fromstring(archive.read(_part(archive, link.attrib["Target"]))).iterfind(".//{*}comment"):
                letters, row = re.findall(r"\D+|\d+", comment.attrib["ref"])[:2]
                comments[_column_number(letters.encode()) - 1][int(row)] = "".join(comment.itertext())[:1000]
    return comments


def _has_footnote(text: Element) -> bool:
    """Whether a raised digit follows a number. As plain text, 2 with footnote 1 is 21."""
    before = ""
    for run in text.iterfind("{*}r"):
        own = run.findtext("{*}t", "")
        is_raised = run.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None
        if is_raised and own[:1].isdigit() and before[-1:].isdigit():
            return True
        before += own
    return False


def _footnoted_strings(xml: bytes) -> set[str]:
    texts = fromstring(xml) if b"superscript" in xml else ()
    return {str(place) for place, text in enumerate(texts) if _has_footnote(text)}


def _struck_styles(styles: Element) -> set[str]:
    lines = [font.find("{*}strike") for font in styles.iterfind("{*}fonts/{*}font")]
    fonts = {str(place) for place, line in enumerate(lines) if line is not None and line.get("val", "1") in _TRUE}
    return {str(place) for place, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if each.get("fontId") in fonts}


def _coloured_rows(xml: bytes, styles: Element) -> list[int]:
    """Among the first rows, those with a cell whose fill or whose text has a colour that is unusual in its column."""
    inks = [_colour(font, "{*}color") for font in styles.iterfind("{*}fonts/{*}font")]
    fills = [_colour(fill, ".//{*}fgColor") for fill in styles.iterfind("{*}fills/{*}fill")]
    looks = {
        b"%d" % place: (inks[int(each.get("fontId", 0))], fills[int(each.get("fillId", 0))])
        for place, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf") if inks and fills else ())
    }
    rows_with: dict[bytes, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
    for column, row, style in _STYLED_CELL.findall(xml[:_BYTES_JUDGED]) if len(set(looks.values())) > 1 else ():
        rows_with[column][looks.get(style or b"0")].append(int(row))
    unusual = (rows for column in rows_with.values() for rows in sorted(column.values(), key=len)[:-1])
    return sorted(set().union(*unusual))


def _colour(element: Element, path: str) -> str:
    """A colour, in whichever way the workbook names it. Black, white and no colour are all empty."""
    found = element.find(path)
    name = "" if found is None else found.get("rgb", "")[-6:] or found.get("theme") or found.get("indexed", "")
    return "" if name in _PLAIN_COLOURS else name


def _unseen_in_xlsx(xml: bytes, never_opened: bool, struck: set[str], marked: set[str]) -> Unseen:
    hidden = []
    crossed_out = []
    number = 0
    results: dict[int, dict[int, str | None]] = defaultdict(dict)
    footnoted: dict[int, list[int]] = defaultdict(list)
    for _, row in iterparse(io.BytesIO(xml)):
        if row.tag.endswith("}row"):
            number = int(row.get("r", number + 1))
            are_struck = [cell.get("s") in struck for cell in row if len(cell)]
            if any(are_struck[:1]) or 2 * sum(are_struck) > len(are_struck):
                crossed_out.append(number)
            elif row.get("hidden") in _TRUE:
                hidden.append(number)
            space = row.tag.removesuffix("row")
            for column, cell in _by_column(row):
                kind, value = cell.get("t"), cell.findtext(f"{space}v")
                if cell.find(f"{space}f") is not None:
                    results[column][number] = value if value or kind == "str" else None
                elif (kind == "s" and value in marked) or (kind == "inlineStr" and any(map(_has_footnote, cell))):
                    footnoted[column].append(number)
            row.clear()
    uncalculated = {}
    for column, found in results.items():
        # A program that writes formulas leaves their results out, or puts 0 for each and asks Excel to calculate.
        stand_ins = never_opened and set(found.values()) <= {None, "0"}
        uncalculated[column] = [number for number, result in found.items() if stand_ins or result is None]
    return Unseen(hidden, uncalculated, footnoted, crossed_out=crossed_out)


def _by_column(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row:
        column = _column_number(cell.get("r", "").rstrip("0123456789").encode()) or column + 1
        yield column - 1, cell


def _unseen_in_ods(xml: bytes, sheet: str) -> Unseen:
    hidden: list[int] = []
    failed: dict[int, list[int]] = defaultdict(list)
    number, inside = 1, False
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")) if _WORTH_PARSING.search(xml) else ():
        if event == "start" and element.tag == f"{_ODS}table":
            inside = element.get(f"{_ODS}name") == sheet
        elif event == "end" and element.tag == f"{_ODS}table-row":
            if inside:
                first, number = number, number + int(element.get(f"{_ODS}number-rows-repeated", 1))
                if element.get(f"{_ODS}visibility", "visible") != "visible":
                    hidden.extend(range(first, min(number, MAX_ROWS)))
                for column in _ods_failures(element):
                    failed[column].append(first)
            element.clear()
    return Unseen(hidden, failed)


def _ods_failures(row: Element) -> Iterator[int]:
    """calamine reads an .ods formula that shows an error as it does one with no result: as an empty cell."""
    column = 0
    for cell in row:
        has_result = len(cell) or any(key.endswith("}value-type") for key in cell.attrib)
        if cell.get(f"{_ODS}formula") and (not has_result or is_error("".join(cell.itertext()))):
            yield column
        column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
