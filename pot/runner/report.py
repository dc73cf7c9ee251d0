"""A designer's report, as one page that needs no other file and runs no script."""

from collections.abc import Iterable, Sequence

from pot.runner.balance import Balance, Card, Figure, Rate, Use
from pot.runner.charts import WIDTH, histogram, safe, shares
from pot.runner.standings import stopped

_LISTED = 15
_AIMLESS = (
    "Chance could explain that, so these figures may be those of aimless play. "
    "Try a bot that looks ahead, or give written rules an 'estimate'."
)
_UNPLAYED = "rules", "clock"
"""Options of the table, which make no difference to bots."""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = f"""
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.45 system-ui, sans-serif; max-width: {WIDTH}px; margin: 2em auto; padding: 0 1em }}
body, td {{ overflow-wrap: anywhere }}
h2 {{ margin: 1.8em 0 0.4em }}
svg {{ max-width: 100%; height: auto }}
table {{ border-collapse: collapse; width: 100%; margin: 0.8em 0; font-variant-numeric: tabular-nums }}
th, td {{ text-align: right; padding: 0.2em 0.6em; border-bottom: 1px solid #8884 }}
th:first-child, td:first-child {{ text-align: left }}
"""


def findings(balance: Balance) -> list[str]:
    """The report in a few sentences."""
    found, sides = [], balance.sides
    if len(sides) > 1:
        best, fair = max(sides, key=lambda side: side.wins.mean), 1 / len(sides)
        verdict = "That is more than" if best.wins.low > fair else "Chance could explain its distance from"
        if balance.draws.mean < 1:
            found.append(f"Most wins go to {best.name}: {_share(best.wins)}. {verdict} a fair {fair:.0%}.")
        found.append(f"First place is shared in {_share(balance.draws)} of games.")
    found.append(f"A game takes {_number(balance.length)} actions on average.")
    found += [
        f"Against {each.name}, the bot is ahead in {_share(each.ahead)} of games."
        for each in balance.skill[:1]
    ]
    if balance.bot != "random" and any(each.ahead.low <= 0.5 for each in balance.skill[:1]):
        found[-1] += f" {_AIMLESS}"
    if cards := balance.cards:
        found.append(_outliers(cards, 1 / len(sides)))
    if balance.never_drawn:
        found.append(f"Never in any hand: {_some(balance.never_drawn)}.")
    if never := balance.never_taken:
        found.append(f"Offered but never taken: {_some([use.name for use in never])}.")
    else:
        found.append("Everything that was offered was taken in some game.")
    if balance.distinct < balance.games * 0.8:
        found.append(f"Only {balance.distinct:,} of the games differ, so the intervals say little.")
    return found + stopped(balance.unfinished)


def page(balance: Balance) -> str:
    title, sides, skill = safe(f"Balance of {balance.game}"), balance.sides, balance.skill
    options = ", ".join(f"{name} = {each}" for name, each in balance.options.items() if name not in _UNPLAYED)
    played = f"{balance.games:,} games with the bot {balance.bot} in every seat, from seed {balance.seed}."
    spread = "Best score less the worst" if len(sides) > 1 else "Score"
    parts = [
        f"<h1>{title}</h1>",
        _p(f"{played} Brackets and whiskers are 95% intervals."),
        _p(f"Options: {options}.") * bool(options),
        f"<ul>{''.join(f'<li>{safe(each)}</li>' for each in findings(balance))}</ul>",
        "<h2>Wins by seat</h2>",
        _p("A shared win is split. The dashed line is a fair share."),
        _bars("Wins by seat", [(side.name, side.wins) for side in sides], 1 / len(sides)),
        _table(("Seat", "Wins", "Mean score"), [(s.name, _share(s.wins), _number(s.score)) for s in sides]),
        "<h2>Game length</h2>",
        _p(f"The mean is {_number(balance.length)}, and the longest took {max(balance.lengths):,}."),
        histogram(balance.lengths, "Actions by all seats"),
        "<h2>Score spread</h2>",
        _p(f"The mean is {_number(balance.spread)}."),
        histogram(balance.spreads, spread),
    ]
    if skill:
        rows = [(each.name, f"{each.games:,}", _share(each.ahead), _number(each.lead)) for each in skill]
        parts += [
            "<h2>How much skill matters</h2>",
            _p("How often the bot scores more than a weaker rival. In a game of pure luck, that is half."),
            _bars("Games ahead of weaker rivals", [(each.name, each.ahead) for each in skill], 0.5),
            _table(("Rival", "Games", "Ahead in", "Mean lead"), rows),
        ]
    if balance.cards:
        parts += _cards(balance.cards, 1 / len(sides))
    if balance.never_drawn:
        parts.append(_p(f"Never in any hand: {', '.join(balance.never_drawn)}."))
    parts += [
        "<h2>Actions never taken</h2>",
        _uses(balance.never_taken)
        or _p("None: every choice, piece and place on offer was used in some game."),
        "<h2>Actions least taken</h2>",
        _uses([use for use in balance.taken if use.taken < use.offered])
        or _p("All the rest were taken in every game that offered them."),
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">"""
        f"<title>{title}</title><style>{_STYLE}</style></head><body>\n"
        + "\n".join(parts)
        + "\n</body></html>\n"
    )


def _outliers(cards: Sequence[Card], fair: float) -> str:
    rates = [(f"{card.name} ({card.drawn.wins.mean:.0%})", card.drawn.wins) for card in cards]
    strong = [words for words, wins in rates if wins.low > fair]
    weak = [words for words, wins in reversed(rates) if wins.high < fair]
    parts = [
        f"{verdict} than a fair {fair:.0%} with {_some(each)}"
        for verdict, each in (("more", strong), ("less", weak))
        if each
    ]
    if not parts:
        return f"No card's win rate when drawn is further from a fair {fair:.0%} than chance could explain."
    return f"By the cards that it drew, a side wins {'; and '.join(parts)}."


def _cards(cards: Sequence[Card], fair: float) -> list[str]:
    def cells(rate: Rate | None) -> tuple[str, str]:
        return (f"{rate.games:,}", _share(rate.wins)) if rate else ("0", "–")

    return [
        "<h2>Wins by card</h2>",
        _p(
            "How often a side won when it had drawn each card. The rate when it was played flatters a card "
            "that only a winner has time for. Among twenty even cards, one may stray from the line by chance."
        ),
        _bars("Wins when a card was drawn", [(card.name, card.drawn.wins) for card in cards], fair),
        _table(
            ("Card", "Drawn", "Wins when drawn", "Played", "Wins when played"),
            [(card.name, *cells(card.drawn), *cells(card.played)) for card in cards],
        ),
    ]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + f" and {len(names) - 5:,} more" * (len(names) > 5)


def _uses(uses: Sequence[Use]) -> str:
    heads = "Action", "Sort", "Games offered", "Games taken", "Share"
    rows = [(use.name, use.sort, f"{use.offered:,}", f"{use.taken:,}", _share(use.share)) for use in uses]
    rest = rows[_LISTED:]
    more = f"<details><summary>{len(rest):,} more</summary>{_table(heads, rest)}</details>" * bool(rest)
    return _table(heads, rows[:_LISTED]) + more if rows else ""


def _bars(title: str, rows: Sequence[tuple[str, Figure]], fair: float) -> str:
    return shares(title, [(name, each.mean, each.low, each.high) for name, each in rows], fair)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{safe(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row('th', heads)}{''.join(row('td', each) for each in rows)}</table>"


def _p(text: str) -> str:
    return f"<p>{safe(text)}</p>"


def _share(figure: Figure) -> str:
    return f"{figure.mean:.0%} ({figure.low:.0%} to {figure.high:.0%})"


def _number(figure: Figure) -> str:
    places = 2 if abs(figure.mean) < 5 else 1 if abs(figure.mean) < 100 else 0
    return f"{figure.mean:z,.{places}f} ({figure.low:z,.{places}f} to {figure.high:z,.{places}f})"
