"""What the referee tells everyone, besides where the pieces lie."""

import re
from collections.abc import Sequence

from pot.engine.players import MAX_CHAT
from pot.model.draft import Draft
from pot.model.game import MAX_SEATS, Game
from pot.model.notes import STANDING, Picture, Standing, Tally
from pot.model.noting import hand_over
from pot.model.state import Event
from pot.rules import Line, Scores

_SEAT = re.compile(rf"\{{([1-{MAX_SEATS}])\}}")


def text(game: Game, words: str) -> str:
    """A module's words, with the seats' names, and short enough for a save to read back."""
    if "{" in (words := str(words or "")):
        words = _SEAT.sub(lambda seat: game.seats[(int(seat[1]) - 1) % len(game.seats)].name, words)
    return words[: MAX_CHAT // 2]


def named(game: Game, picture: Picture) -> Picture:
    if not (picture.badges or picture.chart):
        return picture
    chart = tuple(tuple(text(game, cell) for cell in row) for row in picture.chart)
    return Picture(tuple(text(game, badge) for badge in picture.badges), chart, picture.last)


def stand(draft: Draft, standing: Standing) -> None:
    if standing != draft.table.notes.get(STANDING):
        draft.notes[STANDING] = standing


def tally(draft: Draft, sheet: Sequence[Line]) -> None:
    """Write the lines that the score sheet lacks."""
    for number in range(len(sheet), 0, -1):
        if Tally.key_of(number) in draft.table.notes:
            return
        line, game = sheet[number - 1], draft.game
        draft.notes[Tally.key_of(number)] = Tally(
            number, text(game, line.title), line.points, text(game, line.why), line.record
        )


def finish(draft: Draft, scores: Scores, how: str, picture: Picture | None = None) -> None:
    seats, best = draft.game.seats, max(scores)
    winners = [seat.name for seat, score in zip(seats, scores, strict=True) if score == best]
    won = f"{' and '.join(winners)} win{'s' * (len(winners) == 1)}"
    result = f"{'Draw' if len(winners) == len(seats) > 1 else won} {how}".strip()
    hand_over(draft, 0)
    stand(draft, Standing((), result, tuple(map(float, scores)), picture=picture or picture_in(draft)))
    draft.events.append(Event("note", 0, text=result))


def picture_in(draft: Draft) -> Picture:
    standing = draft.table.notes.get(STANDING)
    return standing.picture if isinstance(standing, Standing) else Picture()
