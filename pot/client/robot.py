"""A bot as an ordinary client, from any process or machine."""

from contextlib import suppress
from math import inf
from random import Random
from time import monotonic, sleep
from traceback import extract_tb

from pot.bots.contract import Bot, Budget
from pot.bots.levels import LEVELS
from pot.client.attendant import TIMEOUT, Attendant
from pot.client.connection import RefusedError
from pot.client.news import Seated
from pot.engine.bots import BeBot
from pot.engine.players import Sit
from pot.engine.refereeing import Act
from pot.errors import PotError
from pot.protocol.messages import Known, Refused, Wonder
from pot.runner import thinking
from pot.runner.bots import make_bot
from pot.runner.loading import variant

_RETRY_SECONDS = 0.2


class Robot(Attendant):
    def sit(self, name: str, seat: int | None = None) -> None:
        """Make the bot of this name, and only then take a seat, so that a wrong name holds none."""
        mirror = self.mirror
        if not (ruleset := mirror.ruleset):
            raise PotError("Bots need the game's rules, and that table is played without them.")
        seats = range(1, len(mirror.game.seats) + 1)
        self._name, self._bot = (
            name,
            make_bot(name, variant(mirror.package, len(seats), ruleset.options), Random()),
        )
        if self._bot.rules.version != ruleset.version:
            raise PotError("That table has another version of the game's rules than this computer.")
        if seat is not None and seat not in seats:
            raise PotError(f"There is no seat {seat}: {mirror.game.name} has {len(seats)}.")
        self.ask(BeBot())
        while not self.seat:
            if not (
                free := [each for each in seats if seat in (None, each) and not self.mirror.in_seat(each)]
            ):
                raise PotError(f"Seat {seat} is taken." if seat else "No seat is free at that table.")
            try:
                self.ask(Sit(free[0]))
            except RefusedError:
                if not self.mirror.in_seat(free[0]):  # Else another bot was quicker.
                    raise

    def play(self, seconds: float, stay: bool = False) -> str:
        """Gives the result. Each move takes `seconds`, forced or not. With `stay`, it plays rematches too."""
        mirror, bot, name = self.mirror, self._bot, self._name
        passed = None
        while self.seat and (standing := self.mirror.standing):
            if standing.scores and not stay:
                return standing.status
            moves = mirror.moves.get(self.seat)
            with suppress(RefusedError):  # The table has moved on meanwhile.
                if mirror.may_agree:
                    self._vote(bot, seconds)
                elif not moves or moves is passed or mirror.wanted:
                    self._wait(inf)
                elif not self._move(bot, name, seconds):
                    passed = moves
        raise PotError("The rules were dropped." if self.seat else "The host has freed the bot's seat.")

    def _vote(self, bot: Bot, seconds: float) -> None:
        if proposal := self.mirror.proposal:
            yes, no = self.mirror.vote(True), self.mirror.vote(False)
            fair = proposal.what != "draw" or thinking.takes_draw(
                bot, self._known(), Budget(seconds, monotonic)
            )
            self.ask(yes if fair else no)

    def _move(self, bot: Bot, name: str, seconds: float) -> bool:
        """False if it lets a chance to act out of turn go by."""
        known, mirror, began = self._known(), self.mirror, monotonic()
        if not (known.gestures and (standing := mirror.standing)):
            return True
        if standing.until:
            seconds = min(seconds, (standing.until - mirror.now) / 3)
        level = LEVELS.get(name)
        budget = level.budget(monotonic) if level and not level.seconds else Budget(seconds, monotonic)
        try:
            gesture = thinking.move(bot, known, budget)
        except Exception as error:
            raise PotError(f"The bot {name} failed: {_placed(error)}") from error
        if gesture and known.waited and not standing.until:
            sleep(max(0, began + seconds - monotonic()))
        if gesture and self.mirror.moves.get(known.seat) == known.gestures:
            self.ask(Act(gesture))
        return bool(gesture)

    def _known(self) -> Known:
        """Raises RefusedError, after a short rest, if the table will not say now."""
        self._connection.mention(Wonder(self.seat))
        deadline = monotonic() + TIMEOUT
        with suppress(TimeoutError):
            while not isinstance(news := self._wait(deadline), Refused | Seated):
                if isinstance(news, Known):
                    return news
        sleep(_RETRY_SECONDS)
        raise RefusedError("The table did not say what the seat knows.")


def _placed(error: Exception) -> str:
    last = extract_tb(error.__traceback__)[-1]
    where = "" if last.filename == thinking.__file__ else f" ({last.filename}, line {last.lineno})"
    return f"{type(error).__name__}: {error}{where}"
