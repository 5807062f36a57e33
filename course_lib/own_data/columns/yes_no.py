"""The `label_key` of each way in which people write yes and no."""

YES_WORDS = frozenset({"y", "yes", "j", "ja", "oui", "si", "sí", "sim"})
NO_WORDS = frozenset({"n", "no", "none", "nein", "nee", "non", "nao", "não"})
# These also take in numbers, TRUE and FALSE, and the ticks of a form.
YES = YES_WORDS | {1.0, "t", "x", "checked"}
NO = NO_WORDS | {0.0, "nil", "f", "unchecked"}
