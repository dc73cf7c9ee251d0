"""A trained policy's file. It is JSON, and holds only names and numbers."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import DecodeError, Meta, Struct, json

from pot.bots import Advice, Dice
from pot.bots.learning import Learned, Value
from pot.bots.q import Q
from pot.errors import PotError
from pot.package import printable
from pot.rules import Rules
from pot.runner.loading import Variant, short_name

MAX_BYTES = 500_000_000
MAX_COMBINE = 4

Count = Annotated[int, Meta(ge=0, le=2**53)]


class Point(Struct, frozen=True, forbid_unknown_fields=True):
    """Of the learning curve."""

    games: Count
    score: Value
    margin: Value
    """Half of its 95% interval."""
    explored: Annotated[float, Meta(ge=0, le=1)]
    """The share of the latest choices that were experiments."""


class Policy(Struct, forbid_unknown_fields=True):
    format: Literal["pot policy 1"]
    game: str
    version: int
    """Of the game's rules."""
    seats: int
    options: dict[str, str]
    combine: Annotated[int, Meta(ge=0, le=MAX_COMBINE)]
    against: str
    """Whom it was last trained against. It is only ever shown or compared, never run."""
    games: Count
    curve: list[Point]
    learned: Learned

    def bot(self, rules: Rules[Any, Any], advice: Advice[Any, Any], dice: Dice) -> Q:
        return Q(rules, advice, dice, self.learned.values, self.combine)


def untrained(variant: Variant, combine: int, against: str) -> Policy:
    game, rules = short_name(variant.package), variant.rules
    return Policy(
        "pot policy 1",
        game,
        rules.version,
        rules.seats,
        dict(rules.chosen),
        combine,
        against,
        0,
        [],
        Learned(),
    )


_last: dict[tuple[Path, int, int], Policy] = {}
"""By path, time and size, as a match makes its bots anew for each game."""


def read(path: Path, variant: Variant) -> Policy:
    """Raises PotError unless it is sound, and for this game. It is shared, so change only a copy."""
    try:
        stat = path.stat()
        if not path.is_file() or stat.st_size > MAX_BYTES:
            raise PotError(f"{path} is not a policy: that is a file of at most {MAX_BYTES // 10**6} MB.")
        if (key := (path.resolve(), stat.st_mtime_ns, stat.st_size)) not in _last:
            if len(_last) > 8:
                _last.clear()
            _last[key] = json.decode(path.read_bytes(), type=Policy)
    except OSError as error:
        raise PotError(f"Cannot read the policy {path}: {error.strerror}.") from error
    except (DecodeError, UnicodeDecodeError) as error:
        raise PotError(printable(f"{path} is not a policy from `pot train`: {error}")) from error
    policy, game, rules = _last[key], short_name(variant.package), variant.rules
    if (policy.game, policy.seats) != (game, rules.seats):
        trained = f"{policy.game:.80} with {policy.seats} seats"
        raise PotError(printable(f"{path} was trained for {trained}, not {game} with {rules.seats}."))
    if policy.version != rules.version:
        raise PotError(f"{path} was trained for version {policy.version} of the rules, not {rules.version}.")
    return policy
