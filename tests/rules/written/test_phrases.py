"""What each name, function, property and operator gives, and how rules may be typed."""

import re
from random import Random

import pytest

from pot.rules.written.vocabulary import WORDS
from tests.rules.written.lab import MANIFEST, NAMES, SHEET, Heard, Trial, compiled, flaws, move

# Red has a1, b1 and c1, Blue b2 and d4, and the die d1. The pile is Eel, Dog and Cat, from the bottom.
# A list leaves out nobody, nowhere and nothing.
ANSWERS = {
    "1 + 2 * 3 - -1": "8",
    "[7 / 2, 7 // 2, 7 % 2, 2 × 3 − 1]": "3, 3, 1, 5",
    "[1 < 2 <= 2, 1 = 2, 1 == 1, 1 != 1, 2 ≥ 3, 1 is 1, 1 is not 1]": "yes, no, yes, no, no, yes, no",
    "[yes and no, true or false, not no, no or no or yes]": "no, yes, yes, yes",
    "[height('10'), height('J'), height('over'), height('A'), height(''), height(7)]": "10, 11, 12, 14, 0, 7",
    "3 if n else 4": "4",
    "(1 to 3) + (5..6) - 2": "1, 3, 5, 6",
    "[[4, 5][2], [4, 5][3]]": "5, 0",
    "[2 in 1 to 3, 2 is not in [2], cat in pile, die in cards]": "yes, no, yes, no",
    "['quick' in bee.keywords, 'fly' in bee.keywords, cat.rare]": "yes, no, yes",
    "[me, player, next, opponent, previous, seat(3), nobody]": "Red, Blue, Blue, Blue, Blue",
    "seats + playing + others + winners": "Red, Blue, Red, Blue, Blue",
    "[players, opponent.number, turns, total, goal, my gold, opponent's gold]": "2, 2, 1, 0, 10, 1, 1",
    "[mode, phase]": "quick, ",
    "[over, can('Go')]": "no, yes",
    "[count(squares), count(pile), count(1 to 3), count(nowhere), count(nothing)]": "16, 3, 3, 0, 0",
    "[sum(1 to 4), min(3, 2), max(card.cost for card in pile), abs(-2), max(1 to 0)]": "10, 2, 5, 2, 0",
    "[any(card.rare for card in pile), all(card.rare for card in pile)]": "yes, no",
    "[(any card in pile where card.cost = 4), (no card in pile where card.cost = 4)]": "yes, no",
    "[highest(card.cost for card in pile), lowest(card.cost for card in pile)]": "Eel, Cat",
    "[first(pile), last(pile), top(pile), pile.piece, pile.bottom]": "Eel, Cat, Cat, Cat, Eel",
    "distinct(card.suit for card in pile)": "suns, moons",
    "[position(5, 4 to 6), after(6, 4 to 6), position(9, 4 to 6)]": "2, 4, 0",
    "[count(everything), count(pieces(squares)), count(men), count(seen(cards))]": "12, 6, 5, 3",
    "[die.place, cat.place, nowhere, at(9, 9)]": "d1, Pile",
    "[cat.name, cat.key, me.name, die.place.name, at(1, 1).face]": "Cat, cat, Red, d1, man",
    "[die.pips, cat.cost, cat.health, cat.starting_health, nothing.cost]": "1, 3, 3, 3, 0",
    "[cat.face_up, ant.face_up]": "yes, no",
    "at(1, 1).owner}, {at(2, 2).owner}, {die.owner": "Red, Blue, nobody",
    "[at(1, 1) is mine, at(2, 2) is theirs, die is theirs, at(2, 2) is not mine]": "yes, yes, no, yes",
    "[at(1, 2) is empty, nowhere is empty, squares is empty, hand is empty]": "yes, no, no, yes",
    "[(each hand) is empty, pieces(pile) is empty]": "yes, no",
    "[squares are empty, hand are not empty, (every hand is empty)]": "no, no, yes",
    "[count(each field), count(card in each pile where card.cost > 3)]": "0, 4",
    "[note is empty, mode is empty]": "yes, no",
    "pile + field}, {cat + dog}, {me + next": "Pile, Red's field, Cat, Dog, Red, Blue",
    "mine(squares) + theirs(squares)": "a1, b1, c1, b2, d4",
    "mine([at(1, 1), at(2, 2)]) + theirs([at(4, 4), at(1, 1)]) + empty([pile, field])": "a1, d4, Red's field",
    "[count(mine(men)), count(theirs(men)), count(empty(squares))]": "3, 2, 10",
    "[up, up_right, right, down_right, down, down_left, left, up_left] - directions": "",
    "[forward, forward_right, rightward, backward_right]": "up, up and right, right, down and right",
    "[backward, backward_left, leftward, forward_left]": "down, down and left, left, up and left",
    "[opponent.forward, opponent.rightward]": "down, left",
    "orthogonals + first(diagonals)": "up, right, down, left, up and right",
    "[die.up, die.left, die.down, die.forward_left]": "d2, c1, c2",
    "[step(die, up), step(die, up_left, 3), step(die, up, 4)]": "d2, a4",
    "ray(die, left) + ray(at(4, 2), left, empty(squares))": "c1, b1, a1, c2",
    "[die.column, die.row, pile.row]": "4, 1, 0",
    "between(at(1, 1), at(4, 4)) + between(at(1, 1), at(2, 3))": "b2, c3",
    "neighbours(die)": "c1, d2",
    "around(die)": "c1, c2, d2",
    "connected(at(1, 1), mine(squares))": "a1, b1, c1",
    "[line(mine(squares), 3), line(mine(squares), 4), line(theirs(squares), 2)]": "yes, no, no",
    "square for square in cat.targets": "b2, d4",
    "count(square for square in ant.targets)": "0",
}


@pytest.mark.parametrize(("phrase", "answer"), ANSWERS.items())
def test_a_phrase(phrase, answer):
    assert Trial("draw 3 from deck to pile", phrase).answer == answer


def test_random_picks_any_of_the_list():
    effects = "repeat 30 times: say n; set n to random(4 to 6)"

    assert {text for _, text in Trial(effects).heard[1:]} == {"4", "5", "6"}


def test_each_seats_variable_is_changed_at_once():
    assert Trial("set each gold to 5; raise every gold by 1; lower gold by 2", "each gold").answer == "4, 6"
    assert "the seats share 'n'" in flaws(NAMES + move("set each n to 5"))[0]


def test_no_without_a_list_is_shown_its_form():
    [flaw] = flaws(move("if no hand is empty: pause"))

    assert flaw.endswith("as in 'no card in hand where …'")


def test_every_word_of_the_language_is_tried():
    tried = " ".join([*ANSWERS, "random"])

    assert [name for name in WORDS if not re.search(rf"\b{name}\b", tried)] == []


@pytest.mark.parametrize(
    ("effects", "meant"),
    [
        ("shufle deck", "shuffle"),
        ("shuffle dekc", "deck"),
        ("set glod to 1", "gold"),
        ("set opponent.glod to 1", "gold"),
        ("lower cat.helth by 1", "health"),
        ("set n to cat.cots", "cost"),
        ("set n to cuont(deck)", "count"),
        ("for each card in deck: move crad to pile", "card"),
        ("do cat.on_paly", "on_play"),
        ('turn die to "kign"', "king"),
        ('if cat.suit = "moon": pause', "moons"),
        ('if mode = "quik": pause', "quick"),
        ('if can("Fist"): pause', "First"),
        ("begin phase Openning", "Opening"),
        ("hrut cat", "hurt"),
    ],
)
def test_a_misspelt_name_gets_its_line_and_a_suggestion(effects, meant):
    [flaw] = flaws("move First\n" + move(effects) + "to hurt X: pause\nphase Opening: move A" + NAMES)

    assert flaw.startswith("rules.txt:3: ")
    assert f"did you mean '{meant}'" in flaw.replace("Did", "did")


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("cost", "'cost' needs to be told of what, as in 'card.cost'"),
        ("cost(cat)", "'cost' is no function; write it as in 'card.cost'"),
        ("deck.highest", "'highest' is no property; write it as in 'highest(numbers)'"),
    ],
)
def test_a_known_word_in_the_wrong_form_is_shown_the_right_one(phrase, cause):
    [flaw] = flaws(NAMES + move(f"set n to {phrase}"))

    assert flaw.endswith(cause)


def test_a_mistake_in_a_cell_names_its_row_and_column():
    [flaw] = flaws(NAMES + move("do cat.on_play"), sheet=SHEET.replace("to pile", "to plie"))

    assert flaw.startswith("cards.csv:5: column 'on_play': there is no name 'plie'")


PLAIN = """variable n = 0
move Go
    if n == 0 and deck.top.suit != "moons"
        draw 2 from deck to pile
        say "Drew {pile.top}"
"""


@pytest.mark.parametrize(
    "typed",
    [
        PLAIN,
        "\ufeff" + PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("    ", "\t"),
        PLAIN.replace("    ", "  "),
        PLAIN.replace("    ", "\u00a0\u00a0"),
        PLAIN.replace("\n", "  # Why.\n \t\n"),
        PLAIN.replace('"moons"', "‘moons’").replace('"Drew', "“Drew").replace('}"', "}”"),
        PLAIN.replace("Go\n", "Go:\n").replace('moons"\n', 'moons":\n'),
        PLAIN.replace("move", "Move").replace("if n", "IF N").replace("draw", "Draw").replace("deck", "Deck"),
        PLAIN.replace("==", "="),
        PLAIN.replace("to pile", "to pile."),
        PLAIN.replace(" and", "\n      and").replace("from deck", "from the deck"),
    ],
)
def test_rules_are_read_as_people_type_them(typed):
    program, watch = compiled(typed), Heard()

    assert [*map(str, program.flaws)] == []
    program.apply(program.start(Random(1)), 1, (0,), Random(1), watch)
    assert watch.lines == [("say", "Drew Dog")]


@pytest.mark.parametrize(
    "line",
    [
        "variable role = 1, hidden",
        "variable role = 1 for each seat, secret",
        "variable role = 1, hidden for each seat",
        "secret variable role = 1",
    ],
)
def test_a_variable_cannot_be_made_a_secret(line):
    [flaw] = flaws(f"{line}\n" + move("raise role by 1"))

    assert flaw.startswith("rules.txt:1: ")
    assert "keep secrets in cards, or write 'not shown'" in flaw


def test_a_variable_may_be_called_secret():
    assert not flaws("variable secret = 1\nvariable most = max(2, secret), not shown\n" + move("pause"))


@pytest.mark.parametrize("shape", ["", ", hex: rows", ", hex: columns"])
def test_around_a_point_are_those_one_step_away(shape):
    manifest = MANIFEST.replace("rows: 4, step: 30", f"rows: 4, step: 30{shape}")
    more = "define near(square) = step(square, way) for way in directions where step(square, way)"
    apart = "count(around(square) - near(square)) + count(near(square) - around(square))"

    assert Trial("pause", f"sum({apart} for square in squares)", more, manifest=manifest).answer == "0"


@pytest.mark.parametrize("own", ["define height(card) = card.cost", "variable height = 0 for each piece"])
def test_rules_may_give_height_a_meaning_of_their_own(own):
    assert flaws(f"{own}\n" + move("if cat.height > 0: win")) == []
    assert flaws("variable height = 0\n" + move("raise height by 1")) == []


@pytest.mark.parametrize("use", ["raise n by cat.cost", "if cat.cost < 3: win", "set n to cat.cost + 1"])
def test_the_cell_that_keeps_a_column_from_being_numbers_is_quoted(use):
    (flaw,) = flaws(NAMES + move(use), sheet=SHEET + "odd,Odd,2 coins,1,suns,no,,,\n")

    assert "has '2 coins' under 'cost'" in flaw


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("sum(card.cost for card in deck + hand + pile)", "15"),
        ("count(card in [deck, hand] where card.cost > 1)", "4"),
        ("count(heap in deck + hand + pile where heap)", "2"),
    ],
)
def test_card_goes_through_the_cards_of_several_places_and_another_name_through_the_places(question, answer):
    assert Trial("draw 2 from deck", question).answer == answer


def test_only_the_top_card_of_a_point_is_gone_through():
    effects = "draw 2 from deck to at(1, 3)\nfor each card in squares: raise n by card.cost"

    assert Trial(effects, "n").answer == "4"


def test_a_hand_does_not_stand_in_for_one_of_its_cards():
    [flaw] = flaws(NAMES + move("set n to sum(one.cost for one in deck + hand)"))

    assert "a hand has no 'cost'; go through its cards" in flaw


@pytest.mark.parametrize(("cell", "cost"), [("$7", "7"), ("-£7.00", "-7"), ('"7,00 €"', "7"), ("+7", "7")])
def test_a_whole_number_may_be_shown_as_money(cell, cost):
    assert Trial("pause", "odd.cost + 0", sheet=f"{SHEET}odd,Odd,{cell},1,suns,no,,,\n").answer == cost


@pytest.mark.parametrize("cell", ["$7.50", "1.000", "$"])
def test_what_may_not_be_a_whole_number_stays_a_text(cell):
    assert flaws(NAMES + move("raise n by odd.cost"), sheet=f"{SHEET}odd,Odd,{cell},1,suns,no,,,\n")


@pytest.mark.parametrize(
    "head", ["choose card in deck + hand", "require any card in [deck] where card.cost > 1"]
)
def test_the_cards_of_several_places_keep_their_secrets(head):
    [flaw] = flaws(move(head))

    assert "may not see" in flaw
