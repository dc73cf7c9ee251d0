"""Reminders of what the file's codes do, in our own words. A code with no entry is spelled out."""

from pot_designer.importing.rftg.designs import Design

_PHASES = dict(zip("12345", ("Explore", "Develop", "Settle", "Consume", "Produce"), strict=True))
_GOODS = ("NOVELTY", "RARE", "GENE", "ALIEN")
_PHRASES = {
    "DRAW": "draw {n}",
    "KEEP": "keep {n:+}",
    "DRAW_AFTER": "draw {n} after placing",
    "DRAW_IF": "draw {n} if this produced",
    "DRAW_DIFFERENT": "draw {n} per kind produced",
    "DRAW_LUCKY": "name a cost, and keep the top card if it matches",
    "DISCARD": "discard this",
    "DISCARD_ANY": "mix the drawn cards with your hand",
    "DISCARD_HAND": "discard from hand",
    "REDUCE": "cost −{n}",
    "REDUCE_ZERO": "a world costs 0",
    "EXTRA_MILITARY": "{n:+} military",
    "MILITARY_HAND": "discard up to {n} for +1 military each",
    "PAY_MILITARY": "pay for a military world, at −{n}",
    "PLACE_TWO": "place a second world",
    "XENO_DEFENSE": "{n:+} xeno defence",
    "TRADE_ANY": "{n:+} when trading",
    "TRADE_THIS": "{n:+} when trading from here",
    "TRADE_ACTION": "trade a good",
    "TRADE_NO_BONUS": "without bonuses",
    "CONSUME_ANY": "spend a good",
    "CONSUME_THIS": "(from here)",
    "CONSUME_ALL": "spend all goods, less one, each",
    "CONSUME_3_DIFF": "spend 3 different goods",
    "CONSUME_N_DIFF": "spend different goods, each",
    "CONSUME_PRESTIGE": "spend a prestige",
    "GET_VP": "→ {n} VP",
    "GET_CARD": "→ draw {n}",
    "GET_2_CARD": "→ draw {twice}",
    "GET_3_CARD": "→ draw {thrice}",
    "GET_PRESTIGE": "→ {n} prestige",
    "VP": "{n} VP",
    "PRODUCE": "a good here",
    "WINDFALL_ANY": "a good on a windfall world",
    "XENO": "(against xeno)",
    "AGAINST_REBEL": "(rebel worlds)",
    "AGAINST_CHROMO": "(chromo worlds)",
    "IF_IMPERIUM": "(with an imperium card)",
    "PER_MILITARY": "(per military world)",
    "PER_PEACEFUL": "(per other world)",
    "PER_CHROMO": "(per chromo world)",
    "PER_IMPERIUM": "(per imperium card)",
    "PER_REBEL_MILITARY": "(per rebel military world)",
    "DRAW_MOST_PRODUCED": "draw {n} if you produced the most",
    "NOT_THIS": "(not this one)",
    **{good: f"({good.lower()} worlds)" for good in _GOODS},
    **{f"CONSUME_{good}": f"spend one {good.lower()} good" for good in _GOODS},
    **{f"TRADE_{good}": f"{{n:+}} when trading {good.lower()}" for good in _GOODS},
    **{f"WINDFALL_{good}": f"a good on one {good.lower()} windfall world" for good in _GOODS},
    **{f"DRAW_EACH_{good}": f"draw {{n}} per {good.lower()} good produced" for good in _GOODS},
    **{f"DRAW_WORLD_{good}": f"draw {{n}} per {good.lower()} world" for good in _GOODS},
    **{f"DRAW_MOST_{good}": f"draw {{n}} if you produced the most {good.lower()}" for good in _GOODS},
}
_SCORED = {
    "THREE_VP": "3 VP in chips",
    "TOTAL_MILITARY": "point of military",
    "MILITARY": "military world",
    "SIX_DEVEL": "6-cost development",
}
_IN_THE_TYPE = ("MILITARY", "WINDFALL", "START", "START_RED", "START_BLUE", "PROMO")


def summary(design: Design) -> str:
    kind = [flag.lower() for flag in ("START", "MILITARY") if flag in design.flags]
    parts = [" ".join([*kind, design.type]).capitalize()]
    if design.good:
        parts.append(design.good + (" windfall" if "WINDFALL" in design.flags else " production"))
    return " · ".join(parts + [_spelled(flag) for flag in design.flags if flag not in _IN_THE_TYPE])


def rules(design: Design) -> str:
    lines = list(map(_power, design.powers))
    if design.bonuses:
        lines.append(f"• At the end: {'; '.join(map(_bonus, design.bonuses))}")
    return "\n".join(lines)


def _power(power: str) -> str:
    phase, codes, value, times = power.split(":")
    parts = codes.split("|")
    n = int(value)
    words = [_PHRASES.get(code, _spelled(code)).format(n=n, twice=2 * n, thrice=3 * n) for code in parts]
    if "TRADE_BONUS_CHROMO" in parts and not n:
        words = ["+1 when trading gene", _PHRASES["PER_CHROMO"]]
    if "CONSUME_TWO" in parts:
        spent = sum(word.startswith("spend") for word in words)
        words[parts.index("CONSUME_TWO")] = "" if spent == 2 else "(×2)"
    if phase == "5" and "DISCARD" in parts:
        words[parts.index("DISCARD")] = "(by discarding a card)"
    if abs(n) > 1 and not any("{" in _PHRASES.get(code, "") for code in parts):
        words.append(f"({value})")
    if int(times) > 1:
        words.append(f"(up to {times}×)")
    said = "".join(f"{' ' if word[0] in '(→' else ', '}{word}" for word in words if word).lstrip(", ")
    return f"• {_PHASES[phase]}: {said.replace(', at −0', '').replace('−-', '+')}"


def _bonus(bonus: str) -> str:
    value, kind, name = bonus.split(":", 2)
    if kind == "KIND_GOOD":
        return "1, 3, 6 or 10 for one to four kinds of good"
    return f"{value} for {name}" if kind == "NAME" else f"{value} per {_SCORED.get(kind, _spelled(kind))}"


def _spelled(code: str) -> str:
    return code.lower().replace("_flag", " card").replace("devel", "development").replace("_", " ")
