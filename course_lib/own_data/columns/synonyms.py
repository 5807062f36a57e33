"""Labels that may be one category written in two ways, such as M and Male. They are merged only if the user says so."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping, Set
from itertools import product

from course_lib.cohort.columns import MAX_LABELS, Column, label_key
from course_lib.own_data.columns.cells import words
from course_lib.own_data.columns.yes_no import NO_WORDS, YES_WORDS

_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_MEANINGS = {
    **dict.fromkeys(YES_WORDS, "1"),
    **dict.fromkeys(NO_WORDS, "0"),
    **dict.fromkeys(["pos", "positive", "+ve"], "+"),
    **dict.fromkeys(["neg", "negative", "-ve"], "-"),
    **{f"{level[0]}r": level for level in ("low", "standard", "intermediate", "high")},
    **dict.fromkeys(["man", "men"], "male"),
    **dict.fromkeys(["woman", "women"], "female"),
}
_DENIALS = {"no", "non", "not"}
_FILLERS = ("stage", "grade", "group", "arm", "risk")
# A hyphen beside letters only joins, as in SGLT-2 and 5-FU. Any other sign has a meaning, as in ER- and 2-4.
_JOINER = re.compile(r"[\s_]+|(?<=[a-z])[-.](?=[a-z])|(?<=[a-z]{2})-(?=\d)|(?<=\d)-(?=[a-z]{2})")
_STAGE = re.compile(r"(iv|i{1,3})([a-d]?\d?)")
# On screen, lll looks like III.
_L_FOR_I = re.compile(r"^([il]{2,3}|lv)")
# People mark a doubt or a footnote beside a label, as in "?II" and "Drug*".
_MARKS = "?*†‡#~ "
# On another keyboard, these Cyrillic and Greek capitals look the same as Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстухαβεζηικμνορτχ", "abekmhopctyxabezhikmnoptx")
# Word processors replace these signs as people type.
_PLAIN_SIGNS = str.maketrans({**dict.fromkeys("‐–—−", "-"), **dict.fromkeys("'’", ""), "≤": "<=", "≥": ">="})
# D+/R- is also written D+R-, but 1/2 is not 12.
_SEPARATOR = re.compile(r"(?<!\d)[/,;]|[/,;](?!\d)")
# What some cells add to a label, as in "II (clinical)" and the Gleason score "3+4=7".
_GLOSS = re.compile(r"(\(|(?<![<>])=).*")
_LONGEST_ACRONYM = 6
_SHORTEST_MISTYPED = 4
_TIMES_RARER = 4


def synonyms_among(
    counts: Mapping[Hashable, int],
    merged: Set[str | float],
    named: Set[str | float],
    known: Set[str | float],
    heading: Hashable,
) -> dict[Hashable, Hashable]:
    """For each label that looks like another, that other.

    The three sets hold keys. The label that stays is not one to be `merged`. It is one that the user has `named` for
    another purpose, or else the commonest that is written in full. A `known` label takes in only those that are
    to be merged, and two named ones stay apart.
    A label may repeat a word of the column's `heading`, as "Dukes B" does.

    >>> synonyms_among({"Male": 40, "M": 5, "Female": 50, "Femlae": 1}, set(), set(), set(), "Sex")
    {'Femlae': 'Female', 'M': 'Male'}
    """

    def rank(label: Hashable) -> tuple[bool, bool, bool, int]:
        is_short = bool(re.fullmatch(r"(?i)[a-hj-uwyz]|[+-]ve|pos|neg", str(label)))
        return label_key(label) in merged, label_key(label) not in named, is_short, -counts[label]

    labels = sorted(counts, key=rank)
    fillers = (*_FILLERS, *(word for word in words(heading).split() if len(word) > 1 and word.isalpha()))
    parts = {label: _parts(label, fillers) for label in labels}
    in_full = {label: _meaning(_parts(label, ())) for label in labels}
    on_screen = {label: re.sub(r"(?<=[a-z])[01]", _as_a_letter, str(label).casefold()) for label in labels}

    def mean_the_same(one: Hashable, other: Hashable) -> bool:
        # In full, HF-pEF and HFpEF are the same even under the heading "HF type".
        return (
            in_full[one] == in_full[other]
            or on_screen[one] == on_screen[other]
            or _meaning(parts[one]) == _meaning(parts[other])
        )

    def are_alike(one: Hashable, other: Hashable) -> bool:
        rarer, commoner = sorted([counts[one], counts[other]])
        short, long = sorted([one, other], key=lambda label: len(str(label)))
        are_acronyms = f"{one}{other}".isupper() and 1 < len(str(short)) <= _LONGEST_ACRONYM
        if _parts(_GLOSS.sub("", str(long)), fillers) == parts[short]:
            return True
        if label_key(one) in merged and set(parts[short]) < set(parts[long]):
            return True  # Wedge and Wedge resection are too unlike to ask about, but the user may say so.
        if are_acronyms and sorted(str(one)) != sorted(str(other)):
            return False  # Such as CHOP and CHOEP.
        if len(labels) > 2 and _is_made_from(str(short), str(long)):
            return True
        is_rare = rarer * _TIMES_RARER <= commoner
        return _abbreviates(parts[short], parts[long]) or (is_rare and _is_mistyped(parts[one], parts[other]))

    found: dict[Hashable, Hashable] = {}
    for place, label in enumerate(labels):
        if label_key(label) in (named - merged) | known:
            continue
        for is_match, other in product((mean_the_same, are_alike), labels[:place]):
            if (label_key(other) not in known or label_key(label) in merged) and is_match(label, other):
                found[label] = found.get(other, other)
                break
    return found


def overlooked(column: Column, chosen: Set[str | float], known: Set[str | float]) -> dict[Hashable, Hashable]:
    """For each label that is not `chosen` but looks like one that is, that one.

    >>> overlooked(Column(["Male", "M", "Female", "F"], "where", "Sex"), {"male"}, set())
    {'M': 'Male'}
    """
    counts: Counter[Hashable] = Counter(map(str, column.values.tolist()))
    if len(counts) > MAX_LABELS:
        return {}
    alike = synonyms_among(counts, set(), chosen, known, column.name)
    return {label: other for label, other in alike.items() if label_key(other) in chosen}


def _as_a_letter(digit: re.Match[str]) -> str:
    """People type LO for L0, and Nl for N1."""
    return "ol"[int(digit[0])]


def _parts(label: Hashable, fillers: tuple[str, ...]) -> list[str]:
    """A label's words, without accents, marks, or a word such as "stage" that the other spelling may lack."""
    key = label_key(label)
    letters = unicodedata.normalize("NFKD", f"{key:.15g}" if isinstance(key, float) else key[:100])
    text = re.sub("[\u0300-\u036f]", "", letters).strip(_MARKS).translate(_PLAIN_SIGNS)
    if re.search("[a-z]", text) or len(text) == 1:
        text = text.translate(_LOOKALIKES)
    return [word for word in _JOINER.split(text) if word not in fillers] or [text]


def _meaning(parts: list[str]) -> str:
    """What "Stage IIa" has in common with "2A", and "Yes" with 1."""
    stages = [_STAGE.fullmatch(_L_FOR_I.sub(lambda found: found[0].replace("l", "i"), word)) for word in parts]
    text = "".join(_NUMERALS[stage[1]] + stage[2] if stage else word for stage, word in zip(stages, parts, strict=True))
    return _MEANINGS.get(text, _SEPARATOR.sub("", text))


def _abbreviates(short: list[str], long: list[str]) -> bool:
    """Whether one word is another's start (Adeno), consonants (Ctrl), number (G2, 2nd) or initials (SCC)."""
    if len(short) > 1:
        return len(short) == len(long) and all(
            one == other or {one, other} <= _DENIALS or (len(one) > 2 and _abbreviates([one], [other]))
            for one, other in zip(short, long, strict=True)
        )
    word = short[0]
    if len(long) > 1:
        is_start = len(word) > len(long[0]) + 2 and "".join(long).startswith(word)
        return is_start or word == "".join(each[:1] for each in long)
    whole = long[0]
    if word.isdecimal():
        return bool(re.fullmatch(rf"[a-z]+{word}|{word}(st|nd|rd|th|l)", whole))
    if not (word + whole).isalpha() or len(whole) < len(word) + 2 or _STAGE.fullmatch(whole) or word == "no":
        return False
    has_no_vowels = len(word) > 2 and not re.search("[aeiou]", word)
    return whole.startswith(word) or (has_no_vowels and bool(re.fullmatch(".?.?".join(word) + ".*", whole)))


def _is_made_from(short: str, long: str) -> bool:
    """Whether a few capitals are another label's first letter and some later ones.

    >>> _is_made_from("UM", "Unmutated"), _is_made_from("NGCB", "non-GCB"), _is_made_from("RT", "Chemo + RT")
    (True, True, False)
    """
    is_acronym = bool(re.fullmatch("[A-Z]{2,4}", short)) and not _STAGE.fullmatch(short.lower())
    is_extended = long.upper().startswith(short)  # Such as CHOP and CHOP-R.
    return is_acronym and not is_extended and bool(re.match(".*".join(short), long[:100], re.IGNORECASE))


def _is_mistyped(one: list[str], other: list[str]) -> bool:
    """Whether one word differs by a letter that was added, lost, changed or swapped."""
    if len(one) != len(other):
        return False
    differing = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    first, second = differing[0]
    if not (first + second).isalpha() or first[:1] != second[:1] or _STAGE.fullmatch(first):
        return False
    is_long_enough = max(len(first), len(second)) >= _SHORTEST_MISTYPED and not _STAGE.fullmatch(second)
    return is_long_enough and bool(_shortened(first) & _shortened(second))


def _shortened(word: str) -> set[str]:
    """The word, and the word without each of its letters in turn."""
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
