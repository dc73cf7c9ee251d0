"""A search's answer in words, with what it does and does not prove."""

from collections.abc import Sequence

from pot.rules.words import counted
from pot.runner.loading import Variant
from pot.runner.searching import Answer, Limits, Question


def headline(answer: Answer, wanted: str, limits: Limits) -> str:
    actions = counted(len(answer.line), "action")
    if answer.verdict == "fault":
        return f"The rules failed after {actions}: {answer.fault}"
    if answer.verdict == "none":
        return f"No: there is no line in which {wanted}. The search was complete."
    if answer.verdict == "unknown":
        return f"Unknown: no line was found in which {wanted}, but {_cuts(answer.cut, limits)}."
    if not answer.line:
        return f"Yes: {wanted} already."
    return f"Yes: {wanted}, in {actions}. " + (
        "No line is shorter." if answer.shortest else "A shorter line may exist."
    )


def cautions(loaded: Variant, question: Question, limits: Limits, answer: Answer, dealt: str) -> list[str]:
    """How the other seats, hidden cards and luck were treated. `dealt` tells of any luck in the start."""
    (_, game, rules), notes = loaded, [dealt] if dealt else []
    if question.only and rules.seats > 1:
        notes.append(f"Only {game.seats[question.only - 1].name} moves, until the turn passes.")
    elif rules.seats > 1:
        notes.append(
            "All seats' moves are tried alike: a line is one that can happen, not one that can be forced."
        )
    if not rules.open:
        notes.append("The search sees every hidden card, and the order of every deck.")
    if answer.lucky and not limits.luck:
        notes.append("Actions that take luck were left out.")
    elif answer.lucky:
        notes.append(
            f"Luck that can fall in up to {limits.luck:,} ways is tried in all of them"
            + (", and any other in one, by the seed." if "luck" in answer.cut else ".")
        )
        if any(play.luck for play in answer.line):
            notes.append("This line needs luck. --luck 0 looks for one that does not.")
    return notes


def _cuts(cut: Sequence[str], limits: Limits) -> str:
    causes = {
        "depth": f"longer lines were not tried (--depth {limits.depth})",
        "states": f"it stopped at the limit of states (--states {limits.states})",
        "seconds": f"it ran out of time (--seconds {limits.seconds:g})",
        "megabytes": f"it reached its limit of memory (--megabytes {limits.megabytes})",
        "luck": f"some luck has too many falls to try them all (--luck {limits.luck})",
        "amounts": "of a range of amounts only those that the rules list were tried",
        "interrupt": "it was interrupted",
    }
    return ", and ".join(causes[name] for name in cut)
