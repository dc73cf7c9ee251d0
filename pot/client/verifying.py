"""Plays a finished game's journal again, and holds it against what this player was promised and shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import DecodeError, msgpack
from msgspec.structs import replace

from pot.client import witness
from pot.client.alibi import Alibi, as_read
from pot.client.proofs import SUFFIX, Agreed, Came, Heard, Proof, Revealed, read
from pot.client.unwording import unworded, unworded_note
from pot.engine import answering, refereeing, rewriting
from pot.engine.answering import AnyRequest
from pot.engine.consent import DEALING
from pot.engine.journal import Entry, Revision, Snapshot
from pot.engine.luck import Keying, is_choice, pledge_of, tells_of_end
from pot.engine.players import Player
from pot.engine.sitting import Sitting, first_snapshot
from pot.errors import PotError
from pot.model.notes import RULES, Clocks, Ruleset, Standing, Turn
from pot.model.sight import view_of
from pot.model.state import Refusal
from pot.model.view import Update
from pot.package import Package
from pot.protocol.messages import Oath, Pledges
from pot.protocol.proof import Journal
from pot.protocol.rulebook import referee_for
from pot.release import release

_request = msgpack.Decoder(AnyRequest).decode
"""Made once: `convert` would study the whole union for each entry."""
_REWORDED = "The move and its luck are right, but the words are not those that these rules have for it."
_PAUSED = "The server paused the game, though the rules do not fail here."
_EARLIER = "It was made before you came, perhaps with another version of POT."


@dataclass
class Verdict:
    game: str
    fault: str = ""
    """What shows that the server lied."""
    doubts: list[str] = field(default_factory=list)
    """What it could have chosen, though nothing shows that it did; and what could not be checked."""
    lucky: int = 0
    """How many shuffles, rolls and other strokes of luck are proven fair."""
    choices: int = 0

    @property
    def fair(self) -> bool:
        return not (self.fault or self.doubts)

    @property
    def heading(self) -> str:
        return "Not fair" if self.fault else "Not all can be proven" if self.doubts else "Fair"

    @property
    def lines(self) -> list[str]:
        if self.fault:
            return [self.fault]
        proven = f"{_times(self.lucky, 'shuffle or roll', 'shuffles and rolls')} had your share of luck."
        if self.choices:
            proven += f" {_times(self.choices, 'hidden choice', 'hidden choices')} stayed as made."
        return [proven, *self.doubts]


class _Rigged(Exception):
    pass


class _Unlike(_Rigged):
    """It shows a lie only if the game was played with this very version of POT."""


def proofs() -> list[Path]:
    """Those that this user keeps, the latest last."""
    return sorted(witness.folder().glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime)


def verify(
    path: Path, package: Package | None = None, progress: Callable[[int, int], object] | None = None
) -> Verdict:
    """Raises PotError if the file is no proof, or its package is not at hand."""
    proof, verdict = read(path), Verdict(path.stem)
    try:
        journal = msgpack.decode(proof.journal, type=Journal)
        if {item.package for item in proof.record if isinstance(item, Came)} - {journal.package}:
            raise _Rigged("The journal is of another game than the one that you played.")
        package = package or witness.packages().get(journal.package)
        if not package or package.hash != journal.package:
            raise PotError(f"{path} needs the very package that it was played with. Name it with --game.")
        verdict.game = package.name
        _Hearing(proof, journal, package, verdict).hold(progress)
    except _Unlike as error:
        _give_up(proof, verdict, str(error))
    except _Rigged as error:
        verdict.fault = str(error)
    except (DecodeError, LookupError, ValueError, TypeError, AssertionError, RecursionError) as error:
        _give_up(proof, verdict, f"The journal is not one that play could lead to ({error!r:.100}).")
    return verdict


def _give_up(proof: Proof, verdict: Verdict, trouble: str) -> None:
    if excuse := _other_versions(proof):
        verdict.lucky = verdict.choices = 0
        verdict.doubts.append(f"{trouble} {excuse}")
    else:
        verdict.fault = trouble


def _other_versions(proof: Proof) -> str:
    """Why this POT may differ from an honest server, if it may."""
    noted = (each for item in proof.record if isinstance(item, Came) for each in item.releases)
    if not (others := sorted({*noted, *proof.releases} - {release()})):
        return ""
    return (
        f"This is POT {release()}, but the game was played with {' and '.join(others)}, "
        "so it cannot tell a forgery from a difference between versions."
    )


class _Hearing:
    def __init__(self, proof: Proof, journal: Journal, package: Package, verdict: Verdict) -> None:
        game, module = package.game(journal.seats, journal.options), package.module
        self._me, self._journal, self._game, self._verdict = proof.player, journal, game, verdict
        self._rounds = [item.pledges for item in proof.record if isinstance(item, Revealed)]
        self._told = Alibi([item for item in proof.record if isinstance(item, Came | Heard)])
        set_up = msgpack.decode(journal.set_up, type=Snapshot)
        self._check_seats(set_up.players)
        self._sitting = Sitting(game, journal.shares.__getitem__, set_up)
        self._package, self._sitting.referee = package, referee_for(package, journal.seats, journal.options)
        self._told_of_end = proof.told
        self._mine = False
        """Whether the present key has this player's share."""
        self._foreign = self._unsworn = 0
        self._unasked = -proof.record.count(Agreed())
        """How many more new deals the journal has, by consent, than this player agreed to."""
        self._seats: set[int] = set()
        """Those that this player last took, or had when the key was made."""
        self._other_versions = _other_versions(proof)
        self._unchecked: defaultdict[str, list[int]] = defaultdict(list)
        """The entries that this POT would have made otherwise, by what may be the cause."""
        if (ruled := RULES in self._sitting.table.notes) and not module:
            raise PotError(f"Verifying this game needs its rules, '{package.referee}', to be installed.")
        ruleset = self._sitting.table.notes.get(RULES)
        if module and isinstance(ruleset, Ruleset) and ruleset.version != module.version:
            raise PotError(
                f"Verifying this game needs version {ruleset.version} of its rules, not {module.version}."
            )
        fresh = first_snapshot(game, b"", module if ruled else None, journal.options)
        self._foreign_set_up = fresh.luck.dealt or _bare(fresh) != _bare(set_up)
        if set_up.index or set_up.luck.keying != Keying():
            raise _Rigged("The journal does not start at the beginning.")

    @property
    def _myself(self) -> Player | None:
        return self._sitting.players.by_number.get(self._me)

    def hold(self, progress: Callable[[int, int], object] | None) -> None:
        sitting, entries = self._sitting, self._journal.entries
        for index, packed in enumerate(entries, 1):
            if progress:
                progress(index, len(entries))
            entry = msgpack.decode(packed, type=Entry)
            if entry.revision and not entry.revision.agreed:
                raise PotError("This was a playtest, whose host changed the game. It cannot be verified.")
            self._check(index, entry)
            sworn = sitting.oath(packed) if is_choice(self._game, entry.changes) else ""
            before = None if entry.revision else self._myself  # New rules come with the whole view.
            sitting.apply(entry)
            self._check_ending(entry)
            self._mine &= self._me in sitting.luck.keying.players
            self._check_own_seats(entry)
            # One who changes seats as the pieces change is sent the whole view instead.
            if before and entry.players and before.seats != getattr(self._myself, "seats", None):
                before = None if entry.changes.pieces else before
            if before and (update := view_of(sitting.table, entry.changes, before.viewer)) != Update():
                self._told.hear(witness.digest(as_read(update)))
            if sworn and before:
                kept = self._told.hear(witness.digest(Oath(sworn)))
                self._verdict.choices += kept
                self._unsworn += not kept and any(each.verb == "seal" for each in entry.changes.events)
            if me := self._myself:
                self._told.come(sitting, me.viewer)
        if not self._told.all_found:
            raise _Unlike("The journal does not agree with what you were shown during the game.")
        if not (ending := sitting.luck.ending) or ending.index != sitting.index:
            raise _Rigged("The journal stops short of the game's end.")
        self._sum_up()

    def _check_seats(self, players: Iterable[Player]) -> None:
        if not all(0 < seat <= len(self._game.seats) for each in players for seat in each.seats + each.sat):
            raise _Rigged("The journal gives someone a seat that the game lacks.")

    def _check_own_seats(self, entry: Entry) -> None:
        """To pick a player's seat once the cards are dealt is to pick their hand."""
        seats = set(self._myself.seats if self._myself else ())
        taken = seats - self._seats
        if taken and self._mine and not entry.changes.pieces and taken & self._sitting.secrets():
            self._verdict.doubts.append("You were given a seat after its hand had been dealt.")
        if taken or entry.keying:
            self._seats = seats

    def _check_ending(self, entry: Entry) -> None:
        """An end retires the key, so one that nobody noticed would be a way to choose another."""
        ending, changes = self._sitting.luck.ending, entry.changes
        shown = tells_of_end(changes.events, (after for _, after in changes.notes))
        if ending and ending.index == self._sitting.index and not shown:
            raise _Rigged(f"Entry {ending.index} of the journal ends the game in secret.")

    def _check(self, index: int, entry: Entry) -> None:
        sitting, changes, lucky = self._sitting, entry.changes, self._verdict.lucky
        self._check_seats(after for _, after in entry.players or () if after)
        expected: Entry | Refusal | None
        if entry.keying:
            self._check_round(entry.keying)
            expected = answering.rekey(sitting, entry.keying, entry.time)
            self._verdict.lucky += bool(entry.draw) and self._mine
            if entry.draw and self._mine:  # Nothing is left of the deals before this one.
                self._foreign_set_up, self._foreign = False, 0
        elif entry.revision:
            expected = self._rewrite(entry.revision, entry.time)
            self._verdict.lucky += bool(entry.draw) and self._mine
            if changes.pieces:
                self._foreign_set_up = bool(entry.draw) and not self._mine
        elif entry.request == "tick":
            expected = refereeing.tick(sitting, entry.time)
        elif entry.request == "recover":
            expected = refereeing.recover(sitting, entry.time, entry.time)
        elif changes.pieces or changes.piles or changes.notes or entry.draw or entry.back:
            player, request = sitting.players.by_number[entry.player], _request(msgpack.encode(entry.request))
            # The entry of a claim names no seat, nor does that of a swap, whose last voter may have none.
            seats = [entry.seat] if entry.seat or entry.back else player.seats or [0]
            tries = [answering.ask(sitting, player, entry.seq, seat, request, entry.time) for seat in seats]
            expected = next(
                (each for each in tries if _is_like(each, entry) or _is_reworded(each, entry)), None
            )
            self._verdict.lucky += bool(entry.draw) and self._mine
            self._foreign += bool(entry.draw) and not self._mine
        else:
            return
        if entry.draw and self._mine:
            self._unasked += any(each.verb == "agreed" and each.text in DEALING for each in changes.events)
        if _is_like(expected, entry):
            return
        if _is_reworded(expected, entry):
            self._unchecked[_REWORDED].append(index)
        elif excuse := self._excuse(entry):
            self._unchecked[excuse].append(index)
            self._verdict.lucky = lucky
        else:
            what = "its luck is not what the key gives" if entry.draw else "play cannot lead to it"
            raise _Rigged(f"Entry {index} of the journal is forged: {what}.")

    def _excuse(self, entry: Entry) -> str:
        """How an honest server could have made an entry that this POT would not."""
        if _only_pauses(entry):
            return _PAUSED  # Its rules may have been missing for a time, or have taken too long there.
        return self._other_versions or ("" if self._myself or self._mine else _EARLIER)

    def _rewrite(self, revision: Revision, time: float) -> Entry | Refusal:
        sitting, package = self._sitting, None
        if proposal := rewriting.agreed(sitting):
            with suppress(PotError):
                package = self._package.rewritten(proposal.rules)
        if not package or package.hash != revision.package:
            raise _Unlike("The journal changes the rules to others than were agreed.")
        referee = referee_for(package, self._journal.seats, self._journal.options)
        expected = rewriting.enact(sitting, referee, revision, time)
        self._package, sitting.referee = package, referee
        return expected

    def _check_round(self, keying: Keying) -> None:
        earlier, doubts = self._sitting.luck.keying, self._verdict.doubts
        if keying.round != earlier.round + 1:
            raise _Rigged("The journal skips a key.")
        if any(share.secret and pledge_of(share.secret) != share.pledge for share in keying.shares):
            raise _Rigged(f"A player's share in key {keying.round} is not the one that was pledged.")
        pledged = {share.player: share.pledge for share in keying.shares}
        in_order = [share.player for share in keying.shares] == sorted(pledged)
        server = pledge_of(self._journal.shares[keying.round].hex())
        mine = [each for each in self._rounds if each.players.get(self._me) == pledged.get(self._me)]
        if mine and not (in_order and mine == [Pledges(keying.round, server, pledged)]):
            raise _Rigged(f"Key {keying.round} is not made of the shares that were pledged to you.")
        had_share, self._mine = self._mine, bool(mine) and self._me in keying.players
        if had_share and not (self._mine and earlier.players <= keying.players):
            doubts.append(
                f"A share was left out of key {keying.round}. A seat that changes hands can cause that, "
                "and so can a restore from a backup."
            )
        if self._mine:
            self._rounds.remove(mine[0])
            seated = {each.number for each in self._sitting.players.by_number.values() if each.seats}
            if keying.players != pledged.keys():
                doubts.append(f"A player pledged a share in key {keying.round}, and then held it back.")
            elif keying.players & seated <= earlier.players:
                doubts.append(f"Key {keying.round} replaced the one before, though nobody new had sat down.")

    def _sum_up(self) -> None:
        doubts = self._verdict.doubts
        for cause, (first, *rest) in self._unchecked.items():
            more = f", nor {len(rest):,} more" * bool(rest)
            doubts.append(f"Entry {first} of the journal is not as this POT would make it{more}. {cause}")
        if not self._told_of_end:
            doubts.append("You were never shown the end that the journal has.")
        if self._foreign_set_up:
            doubts.append("The table was set up, or saved, before you had a share in its luck.")
        if self._foreign:
            drawn = _times(self._foreign, "shuffle or roll", "shuffles and rolls")
            doubts.append(f"{drawn} came from a key that you had no share in on this computer.")
        if self._unasked > 0:
            deals = _times(self._unasked, "new deal", "new deals")
            doubts.append(f"{deals} came from a swap of seats, or from rules, that you did not agree to.")
        if self._rounds:
            keys = _times(len(self._rounds), "key was", "keys were")
            doubts.append(f"{keys} dropped after you had revealed your share. A lost link can cause that.")
        if self._unsworn:
            sealed = _times(self._unsworn, "choice was", "choices were")
            doubts.append(f"{sealed} sealed while you were away.")


def _is_like(expected: Entry | Refusal | None, entry: Entry) -> bool:
    if not isinstance(expected, Entry):
        return False
    return _effect(expected) == _effect(entry) or _effect(as_read(expected)) == _effect(entry)


def _is_reworded(expected: Entry | Refusal | None, entry: Entry) -> bool:
    return isinstance(expected, Entry) and _effect(unworded(as_read(expected))) == _effect(unworded(entry))


def _only_pauses(entry: Entry) -> bool:
    changes = entry.changes
    notes = [after or before for before, after in changes.notes]
    return (
        any(isinstance(note, Standing) and note.fault for note in notes)
        and all(isinstance(note, Standing | Turn | Clocks) for note in notes)
        and not (changes.pieces or changes.piles or entry.draw)
    )


def _effect(entry: Entry) -> tuple[Any, ...]:
    changes = entry.changes
    told = changes.events if entry.draw else None  # Or luck could be drawn again and again in silence.
    return (
        entry.seat,
        entry.draw,
        entry.back,
        changes.pieces,
        changes.piles,
        changes.notes,
        changes.mixed,
        told,
        [(after.number, after.seats) for _, after in entry.players if after],
    )


def _bare(snapshot: Snapshot) -> tuple[Any, ...]:
    pieces = [replace(piece, handle=0) for piece in snapshot.pieces]
    return pieces, snapshot.piles, [unworded_note(note) for note in snapshot.notes]


def _times(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
