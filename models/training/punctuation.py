"""Each language's habits of punctuation, as patterns around words."""

from typing import NamedTuple

# Opening and closing quotes, the most usual style first. A no-break space stands where French sets one.
QUOTES = {
    "“” ‘’": "en fil id ms tr vi",
    "‘’ “” „”": "nl",
    "„“ ‚‘ »« ›‹": "cs de sk sl",
    "„“ ‚‘": "bg is ka lt mk",
    "»« „“ ›‹ ””": "da",
    "„” ‚’ »«": "hu pl sh",
    "„” «»": "ro",
    "”” ’’ »»": "fi sv",
    "«» “” ‘’": "ca el es it lv nb pt",
    "«» „“": "hy ru uk",
    "«» “” ‹›": "fr",
    "”” ’’": "he",
}
NO_BREAK_SPACE = "\u00a0"


class Pattern(NamedTuple):
    """Text before and after a word, and the share of words that are set so."""

    before: str
    after: str
    share: float
    capitalised: float = 0.15
    """How often the word then starts with a capital."""


GENERAL = [
    Pattern("", ",", 0.06), Pattern("", ".", 0.05), Pattern("", ":", 0.004), Pattern("", ";", 0.002),
    Pattern("", "?", 0.004), Pattern("", "!", 0.003), Pattern("", "…", 0.0005),
    Pattern("(", ")", 0.004, 0.4), Pattern("[", "]", 0.0003, 0.4), Pattern("{", "}", 0.00002),
    Pattern('"', '"', 0.001, 0.5), Pattern("'", "'", 0.0003, 0.5),
    Pattern("", "*", 0.0001), Pattern("*", "", 0.00002), Pattern("@", "", 0.00005), Pattern("#", "", 0.00003),
    Pattern("", "®", 0.00001), Pattern("", "™", 0.00001), Pattern("", "¹", 0.00001), Pattern("", "²", 0.00001),
]  # fmt: skip
# What joins two words, and the share of words that it follows.
JOINERS = {" ": 0.8, "-": 0.008, "–": 0.0005, "—": 0.0005, "/": 0.0006, "&": 0.00003, "_": 0.00001, "@": 0.00002}
JOINERS |= {".": 0.00005, "\\": 0.000003}
OWN_PATTERNS = {
    "es": [Pattern("¿", "?", 0.004, 0.8), Pattern("¡", "!", 0.003, 0.8)],
    "hy": [Pattern("", "։", 0.05), Pattern("", "՝", 0.01)],
    "el": [Pattern("", "·", 0.002)],
    "fr": [Pattern("", NO_BREAK_SPACE + mark, 0.004) for mark in ":;?!"],
    **{
        code: [Pattern(f"{letter}’", "", share) for letter, share in elisions.items()]
        for code, elisions in {"ca": {"l": 0.01, "d": 0.01}, "it": {"l": 0.008, "d": 0.002}}.items()
    },
}
OWN_PATTERNS["fr"] += [Pattern(f"{letter}’", "", 0.01 if letter in "ld" else 0.003) for letter in "ldcjnsLDCJ"]
OWN_PATTERNS["en"] = [Pattern("", "’s", 0.006)]
OWN_PATTERNS["tr"] = [Pattern("", f"’{suffix}", 0.002, 1) for suffix in ("da", "in", "a", "ye", "ta")]
# Figures in use; N stands for any figure. Each has its share of words.
NUMBERS = {
    "NN": 0.02, "N.N": 0.001, "N,N": 0.001, "N:N": 0.0002, "N–N": 0.0003, "N-N": 0.0002, "N/N": 0.0002,
    "(N)": 0.0005, "[N]": 0.0001, "N%": 0.0005, "$N": 0.0002, "£N": 0.00005, "€N": 0.00005, "N€": 0.00005,
    "N°": 0.00005, "#N": 0.00003, "N+N": 0.00002, "N=N": 0.00001, "N×N": 0.00001, "−N": 0.00001, "§N": 0.00001,
    "N N": 0.004, "N;": 0.00005, "N?": 0.00002, "N!": 0.00002, "N’": 0.00001, "’N": 0.00002, "“N”": 0.00001,
}  # fmt: skip
# Marks that meet other marks, and their share of words.
CLUSTERS = {"so. A": 0.04, "so, a": 0.05, "so...": 0.0003, "(so).": 0.001, "(so),": 0.001, "(so.)": 0.0002}
CLUSTERS |= {"so?!": 0.00005, "(so?)": 0.00002, "so: a": 0.004, "so; a": 0.002, "a (so) a": 0.003, "so – a": 0.001}
CLUSTERS |= {"https://": 0.00005, "etc.,": 0.0001}
# Their shares are of all pairs, and stay outside the sum that the other shares are taken from.
STRAIGHT_QUOTE_CLUSTERS = {'"so,"': 1e-5, '"so."': 1e-5, "'so,'": 3e-6, "'so.'": 3e-6}
# Vowels that may follow an elision, even if no common word starts with them.
ELIDED_VOWELS = dict.fromkeys(("ca", "fr", "it"), "àéêîì")


def quotes(code: str) -> list[tuple[str, str]]:
    styles = next(styles for styles, codes in QUOTES.items() if code in codes.split()).split()
    pad = NO_BREAK_SPACE if code == "fr" else ""
    return [(a + pad, pad + b) if a in "«‹" else (a, b) for a, b in map(list, styles)]


def patterns(code: str) -> list[Pattern]:
    found = GENERAL + OWN_PATTERNS.get(code, [])
    if code == "fr":
        found = [pattern for pattern in found if pattern.after not in tuple(":;?!")]
    for rank, (opening, closing) in enumerate(quotes(code)):
        found.append(Pattern(opening, closing, 0.002 if rank else 0.008, 0.5))
    return found


def openings(code: str) -> list[str]:
    """The brackets and quotes that may stand before any word."""
    return [*"([{\"'", *(opening[-1] for opening, _ in quotes(code))]


def clusters(code: str) -> dict[str, float]:
    found = dict(CLUSTERS)
    for opening, closing in quotes(code):
        for mark, share in {".": 0.001, ",": 0.001, "?": 0.0002, "!": 0.0002}.items():
            found[f"so{mark}{closing}"] = share
            found[f"so{closing}{mark}"] = share / 2
        found[f"a {opening}so{closing} a"] = 0.003
        found[f"({opening}so{closing})"] = 0.0001
    return found
