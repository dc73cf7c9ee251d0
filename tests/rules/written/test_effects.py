"""What each effect and control statement of written rules does."""

from random import Random

import pytest

from pot.rules.contract import RuleError
from pot.rules.written.world import RESULT, SHEET
from tests.rules.written.lab import NAMES, Trial, compiled, flaws, move

PILE, HAND = "card.name for card in pile", "card.name for card in hand"
THREE = "draw 3 from deck to pile\n"


@pytest.mark.parametrize(
    ("effects", "question", "answer"),
    [
        ("move top(deck) to pile", "pile.top", "Eel"),
        ("move top(deck) to pile face down", "pile.top", "a card"),
        ("move deck to pile; move pile.top to the bottom of pile", PILE, "Eel, Ant, Bee, Cat, Dog"),
        ("move deck to pile; move pile.bottom to pile", PILE, "Bee, Cat, Dog, Eel, Ant"),
        ("move nothing to pile", "count(pile)", "0"),
        ("move at(1, 1) to at(1, 2)", "mine(squares)", "b1, c1, a2"),
        ("move top(at(1, 1)) to at(2, 2)", "theirs(squares)", "d4"),
        ("move deck to each field", "[count(field), count(opponent.field)]", "3, 2"),
        ("move top(deck) to queue; move top(deck) to queue", "queue.top", "Eel"),
        ("move top(mint) to pile; move top(mint) to pile", "[count(pile), count(mint)]", "2, 1"),
        ("move top(mint) to pile; move pile to mint", "[count(pile), count(mint)]", "0, 1"),
        ("move top(deck) to opponent.field", "opponent.field.top.owner", "Blue"),
        ("deal 2 from deck to each hand; gather cards into deck", "count(deck)", "5"),
        ("draw 2 from deck", HAND, "Dog, Eel"),
        ("draw 9 from deck", "count(hand)", "5"),
        ("draw -1 from deck", "count(hand)", "0"),
        (THREE, PILE, "Eel, Dog, Cat"),
        (THREE + "draw 4 from deck", "[count(hand), count(deck), count(pile)]", "4, 1, 0"),
        ("move deck to bag; draw 2 from bag", "count(bag)", "3"),
        ("draw 3 from mint to pile", "count(pile)", "3"),
        ("deal 2 from deck to each hand", HAND, "Cat, Eel"),
        ("deal all from deck to each hand", "[count(hand), count(opponent.hand)]", "3, 2"),
        ("deal 1 from deck to empty(squares) face down", "at(1, 2).top", "a card"),
        ("shuffle deck; draw 5 from deck to pile", PILE, "Bee, Ant, Eel, Dog, Cat"),
        (THREE + "flip pile.top", "pile.top", "a card"),
        (THREE + "flip pile; flip pile", "pile.top", "Cat"),
        ("flip at(1, 1)", "at(1, 1).face", "king"),
        ("flip at(1, 1); flip at(1, 1)", "at(1, 1).face", "man"),
        (THREE + "turn pile face down; turn pile face down", "pile.top.face_up", "no"),
        ("move deck to pile face down; turn pile face up", "pile.top", "Eel"),
        ('turn mine(squares) to "King"', "at(3, 1).face", "king"),
        ("turn die to 2 + 2", "die.pips", "4"),
        ("roll die", "die.pips", "2"),
        ('turn at(1, 1) to "king"; reset at(1, 1)', "at(1, 1).face", "man"),
        (THREE + "lower pile.health by 2; reset pile", "pile.health", "3"),
        ("show top(deck) to me", "count(seen(deck))", "1"),
        ("show top(deck) to opponent", "count(seen(deck))", "0"),
        ("show deck to seats; hide top(deck)", "count(seen(deck))", "4"),
        ("show deck to me; shuffle deck", "count(seen(deck))", "0"),
        ("set n to 3; raise n by 4; lower n by 2", "n", "5"),
        ("raise gold by 2; raise opponent.gold by 5", "each gold", "3, 6"),
        ("raise seats.gold by 1; raise nobody.gold by 1", "each gold + [nobody.gold]", "2, 2, 0"),
        ('set note to "{n} coins"', "note", "0 coins"),
        ("set spot to die", "spot", "d1"),
        (THREE + "lower pile.top.health by 5", "[pile.health, pile.starting_health]", "-2, 3"),
        (THREE + "raise pieces(pile).health by 1", "card.health for card in pile", "6, 5, 4"),
        ("set die.tired to yes", "die.tired", "1"),
        ("let x = 2; raise x by 3; set n to x", "n", "5"),
        ("let best = nothing; set best to die; move best to pile", "count(pile)", "1"),
        ("if n = 0: set n to 1\nelse: set n to 2", "n", "1"),
        ("if n = 1: set n to 1\nelse if n = 0: set n to 2\notherwise: set n to 3", "n", "2"),
        ("if n = 1: set n to 1; else if n = 2: set n to 2; else: set n to 3", "n", "3"),
        ("if any card in deck where card.cost > 2: move card to pile", PILE, "Cat"),
        ("while any card in deck where card.cost > 2: move card to pile", PILE, "Cat, Dog, Eel"),
        ("while n < 7: raise n by 2", "n", "8"),
        ("for each card in deck where card.cost != 2: move card to pile", PILE, "Ant, Cat, Dog, Eel"),
        ("for each x in 1 to 4: raise n by x", "n", "10"),
        ("for each square in theirs(squares): move square to pile", "count(pile)", "2"),
        ("for each seat: raise gold by me.number", "each gold", "2, 3"),
        ("as opponent: draw 1 from deck\ndraw 2 from deck", "[count(hand), count(opponent.hand)]", "2, 1"),
        ("repeat 3 times: raise n by 2", "n", "6"),
        ("do bee.on_play; do ant.on_play; do nothing.on_play", "n", "2"),
        ("do cat.on_play; do cat.on_play", "n", "110"),
        ("do dog.on_play", "pile.health", "3"),
        ("score gold + me.number for 1; score 2 for 2", "each total", "4, 5"),
    ],
)
def test_an_effect(effects, question, answer):
    assert Trial(effects, question).answer == answer


def test_a_name_follows_its_piece_when_others_move():
    effects = """
        move deck to pile
        let card = cat
        move pile.bottom to field
        move card to field
        shuffle field
        move card to hand
        draw 2 from pile
        raise card.health by 10
    """
    assert Trial(effects, "card.health for card in hand").answer == "4, 5, 13"


def test_an_own_effect_changes_none_of_its_callers_names():
    more = "to hurt VICTIM by AMOUNT\n  raise AMOUNT by 1\n  lower VICTIM.health by AMOUNT"
    trial = Trial("let x = 2; hurt eel by x; set n to x", "[n, eel.health]", more)

    assert trial.answer == "2, 2"


def test_the_log_hears_what_is_said_but_no_hidden_card():
    trial = Trial('draw 1 from deck; log "drew {hand.top}"; pause; say count(deck)')

    assert trial.heard == [("log", "drew a card"), ("pause", ""), ("say", "4")]


@pytest.mark.parametrize(
    ("effects", "player"),
    [
        ("pause", "Blue"),
        ("keep the turn", "Red"),
        ("keep turn; end turn", "Blue"),
        ("give the turn to 3", "Yellow"),
        ("give the turn to 3; end the turn", "Yellow"),
        ("skip next", "Yellow"),
        ("skip others", "Red"),
        ("reverse", "Yellow"),
        ("knock out next", "Yellow"),
        ("keep the turn; knock out me", "Blue"),
    ],
)
def test_whose_turn_is_next(effects, player):
    assert Trial(effects, "player", seats=3).answer == player


@pytest.mark.parametrize("written", ["Last round", "the last ROUND", '"Last round"'])
def test_a_phase_begins(written):
    more = "phase Opening\n  move A\nphase Last round\n  when the phase starts: set n to 7"

    assert Trial(f"begin phase {written}", "phase}, {n", more).answer == "Last round, 7"


@pytest.mark.parametrize(
    ("effects", "result"),
    [
        ('win "with {gold} gold"; tie', ("with 1 gold", 1, 0, 0)),
        ("as next: win", ("", 0, 1, 0)),
        ("knock out 3; lose", ("", 0, 1, 0)),
        ("tie", ("", 0.5, 0.5, 0.5)),
        ("knock out others", ("as the last one left", 1, 0, 0)),
        ("knock out 3; knock out playing", ("", 0.5, 0.5, 0)),
        ('end with scores me.number * 2, saying "on points"', ("on points", 2, 4, 6)),
    ],
)
def test_how_a_game_ends(effects, result):
    assert Trial(effects, seats=3).state[RESULT] == result


def test_the_score_sheet_has_a_column_for_each_seat():
    assert Trial('score me.number for "Round {n + 1}"').state[SHEET] == ("Round 1", 1, 2)


def test_a_move_goes_on_with_its_piece_while_it_can():
    program = compiled(
        move(
            "choose man in pieces(mine(squares))\nrequire man.up is empty\nmove man to man.up\ngo on with man"
        )
    )
    state, counts = program.start(Random(1)), []
    while actions := program.actions(state, 1):
        counts.append(len(actions))
        state = program.apply(state, 1, actions[0], Random(1))

    assert counts == [2, 1, 1]


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("move top(deck) to nowhere", r"'move Go' moves a piece to nowhere \(rules.txt:9\)"),
        ("move top(deck) to mint", "a supply of another kind"),
        ("move top(deck) to table", "not loose on the table"),
        ("flip top(deck)", "one way up"),
        ('turn die to "king"', "a face that it does not have"),
        ("do eel.on_play", r"divides by zero \(rules.txt:9, in a cell under 'on_play'\)"),
    ],
)
def test_a_fault_in_play_names_its_line(effects, words):
    with pytest.raises(RuleError, match=words):
        Trial(effects)


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("else: pause", "must follow an 'if'"),
        ("if yes: let x = 1\nset n to x", "there is no name 'x'"),
        ("let n = 1", "is a variable; change it with 'set n to"),
        ("set goal to 1", "only a variable, a mark, or a name"),
        ("set die.cost to 1", "'cost' is not a mark"),
        ("set opponent.n to 1", "the seats share 'n'"),
        ("raise note by 1", "'note' is not a number"),
        ('set n to "one"', "a number is needed here, but this is a text"),
        ("move 3 to pile", "a list of pieces is needed here"),
        ("do n", "'do' needs a piece and a column"),
        ("again\nto again: again", "cannot be used within itself"),
        ('say "{random(seats)}"', "luck cannot be used here"),
        ("pause\nwhen yes: go on with die", "only a move can go on"),
    ],
)
def test_a_mistake_is_reported_once(effects, words):
    text = NAMES + move(effects).replace("    to ", "to ").replace("    when ", "when ")
    [flaw] = flaws(text)

    assert words in flaw
