"""A number as an XLSX file's format shows it, such as `000`, `0%`, `# ?/?` or `m:ss`."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne

_TOKEN = re.compile(r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|(?<=s)\.0+|y+|m+|d+|h+|s+|.')
_CLOCK = re.compile(r"(?i)[ymdhs]+|\[[hms]+\]")
_CONDITION = re.compile(r"\[([<>]=?|<>|=)(-?\d+\.?\d*)\]")
_HOLDS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_USUAL = {1: [""], 2: ["[>=0]", ""], 3: ["[>0]", "[<0]", ""]}
"""By the number of sections, which numbers each is for."""
_MARKS = {*"0123456789#?.,/", "E+", "E-", "e+", "e-"}
_WORD = "\0"
"""Holds the place of a format's own words while the digits are filled in."""
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"h": 3600, "m": 60, "s": 1}


@lru_cache(1024)
def plain(number: float) -> str:
    return f"{Decimal(f'{number:.15g}'):f}" if 1e-10 < abs(number) < 1e21 else f"{number:.15g}"


@lru_cache(1024)
def formatted(value: float | str, pattern: str, epoch: datetime) -> str:
    """A number that its format hides, or cannot show, is written plainly: a blank count would mean 1."""
    sections = _sections(pattern)
    if isinstance(value, str):
        wording = next((tokens for tokens in sections if "@" in tokens), ["@"])
        return "".join(value if token == "@" else _word(token) for token in wording)
    tokens, signed = _section(value, [tokens for tokens in sections[:3] if "@" not in tokens])
    try:
        if any(map(_CLOCK.fullmatch, tokens)):
            text = _moment(abs(value), tokens, epoch)
        else:
            text = _number(Decimal(plain(abs(value))), tokens)
    except (ArithmeticError, ValueError):
        text = ""
    if not (text := text.strip()):
        return plain(value)
    return f"-{text}" if signed and re.search("[1-9]", text) else text


@lru_cache
def _sections(pattern: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The one for this number, and whether it still needs a minus sign."""
    for tokens, usual in zip(sections, _USUAL.get(len(sections), ()), strict=True):
        own = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
        if not (test := own or _CONDITION.fullmatch(usual)):
            return tokens, value < 0 and (len(sections) != 2 or any(map(_CONDITION.fullmatch, sections[0])))
        if _HOLDS[test[1]](value, float(test[2])):
            return tokens, value < 0 and not (test[1] in ("<", "<=", "=") and float(test[2]) <= 0)
    return [], False


def _word(token: str) -> str:
    """Colours, languages and padding show nothing."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '"\\[_*':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _number(value: Decimal, tokens: list[str]) -> str:
    value *= 100 ** tokens.count("%")
    marks, words = "", []
    for token in tokens:
        if token in _MARKS:
            marks += token
        else:
            marks += _WORD
            words.append(f"{value:f}" if token.lower() == "general" else _word(token))
    if fraction := re.fullmatch(r"(.*?)[0#?]+/([#?]+|[1-9]\d*)(.*)", marks):
        marks = _fraction(Fraction(value), fraction[1], fraction[2]) + _digits(fraction[3], "")
    elif power := re.fullmatch(r"(.*?)([eE])([+-])(.*)", marks):
        exponent = value.adjusted() if value else 0
        sign = "-" if exponent < 0 else power[3].strip("-")
        marks = _decimal(value.scaleb(-exponent), power[1]) + power[2] + sign
        marks += _digits(power[4], str(abs(exponent)))
    elif re.search("[0#?]", marks):
        marks = _decimal(value, marks)
    return "".join(part + word for part, word in zip(marks.split(_WORD), [*words, ""], strict=True))


def _decimal(value: Decimal, marks: str) -> str:
    """A comma between digits groups the thousands, and one after them drops three."""
    grouped = re.search("[0#?],+[0#?]", marks)
    value = value.scaleb(-3 * len("".join(re.findall("[0#?](,+)(?![0#?,])", marks))))
    before, point, after = marks.replace(",", "").partition(".")
    places = len(re.findall("[0#?]", after))
    whole, _, part = f"{value.quantize(Decimal(1).scaleb(-places), context=_EXACT):f}".partition(".")
    whole = (f"{int(whole):,}" if grouped else whole).lstrip("0")
    before += "" if re.search("[0#?]", before) else "#"
    return _digits(before, whole) + point + _digits(after[::-1], part.rstrip("0")[::-1])[::-1]


def _fraction(value: Fraction, before: str, below: str) -> str:
    under = int(below) if below.isdigit() else value.limit_denominator(10 ** len(below) - 1).denominator
    over = round(value * under)
    if not re.search("[0#?]", before):
        return f"{before}{over}/{under}"
    whole, over = divmod(over, under)
    return _digits(before, str(whole or ("" if over else 0))) + (f"{over}/{under}" if over else "")


def _digits(marks: str, digits: str) -> str:
    """Fills the places from the right. The first takes all the digits that are left."""
    parts = re.split("([0#?])", marks)
    for at in range(len(parts) - 2, 0, -2):
        parts[at] = (digits if at == 1 else digits[-1:]) or parts[at].strip("#?")
        digits = digits[:-1]
    return "".join(parts)


def _moment(days: float, tokens: list[str], epoch: datetime) -> str:
    codes = [token.lower() for token in tokens]
    places = max((len(code) - 1 for code in codes if code.startswith(".0")), default=0)
    span = timedelta(seconds=round(days * 86_400, places))
    when, twelve = epoch + span, "am/pm" in codes or "a/p" in codes
    month, day = _MONTHS.split()[when.month - 1], _DAYS.split()[when.weekday()]
    values = {"h": (when.hour - 1) % 12 + 1 if twelve else when.hour, "s": when.second, "d": when.day}
    named = {"yy": f"{when:%y}", "yyyy": str(when.year), "ddd": day[:3], "dddd": day}
    named |= {
        "mmm": month[:3],
        "mmmm": month,
        "mmmmm": month[0],
        f".{'0' * places}": f".{when:%f}"[: places + 1],
    }
    named |= {"am/pm": "AM" if when.hour < 12 else "PM", "a/p": "A" if when.hour < 12 else "P"}
    units = [code.strip("[")[0] for code in codes if _CLOCK.fullmatch(code)]
    text, seen = "", 0
    for token, code in zip(tokens, codes, strict=True):
        if not _CLOCK.fullmatch(code):
            text += named.get(code, _word(token))
            continue
        # An m is minutes after hours or before seconds, and otherwise the month.
        minutes = units[seen - 1 : seen] == ["h"] or units[seen + 1 : seen + 2] == ["s"]
        values |= {"m": when.minute if minutes else when.month, "y": when.year}
        if code[0] == "[":
            text += str(int(span.total_seconds()) // _SECONDS[code[1]]).zfill(len(code) - 2)
        else:
            text += named.get(code) or str(values[code[0]]).zfill(len(code))
        seen += 1
    return text
