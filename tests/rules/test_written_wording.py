"""Rules in plain sentences say all that the rules do, and nothing that they do not."""

from itertools import combinations
from random import Random

from pot.package import load
from pot.rules.written.parsing import parse, walk
from pot.rules.written.vocabulary import FORMS
from pot.rules.written.wording import plain

HOLDERS = {"rule": "", "term": "move M\n    ", "effect": "setup\n    "}


def said(condition):
    return plain(f"when {condition}\n    win")[0][1]


def ways_to_write(form):
    """With each choice of its optional parts, and a blank's name in it."""
    pieces = form.pattern.replace("]", "[").split("[")
    optional = range(1, len(pieces), 2)
    for kept in (each for size in range(len(optional) + 1) for each in combinations(optional, size)):
        text = " ".join(piece for at, piece in enumerate(pieces) if not at % 2 or at in kept)
        for name, gap in form.gaps.items():
            text = text.replace(f"{{{name}:{gap.takes}}}", f"x_{name}")
        yield " ".join(text.split()).replace(" ,", ",")


def test_a_move_reads_as_sentences():
    text = """
move Drop a disc
    choose slot in empty(slots), or say "That is taken."
    require not slot.down or slot.down.piece
when no card in hand where card.cost <= my mana
    lose
"""
    assert plain(text) == [
        (0, "On your turn, you may make the move “Drop a disc”:"),
        (1, "Choose one slot from the empty places in slots. If not, you are told “That is taken.”"),
        (
            1,
            "This is allowed only if there is no place below slot "
            "or there is some piece on the place below slot.",
        ),
        (0, "When there is no card in your hand where card's cost is at most your mana:"),
        (1, "You lose."),
    ]


def test_every_way_to_write_a_statement_keeps_its_blanks_and_reads_unlike_the_others():
    seen = {}
    for form in FORMS:
        for line in ways_to_write(form):
            sentences = plain(HOLDERS[form.level] + line + "\n        shuffle deck" * bool(form.body))
            words = sentences[-1 - bool(form.body)][1]
            assert all(word.strip(",") in words for word in line.split() if word.startswith("x_")), line
            assert seen.setdefault(words, line).replace(" a ", " ") == line.replace(" a ", " ")


def test_conditions_that_differ_read_differently():
    rng, seen = Random(1), {}

    def condition(depth):
        if not depth or rng.random() < 0.2:
            return rng.choice("xy")
        shape = rng.choice(["not {}", "count({})", "{} and {}", "{} or {}", "{} - {}", "{} * {}", "{} < {}"])
        return f"({shape.format(condition(depth - 1), condition(depth - 1))})"

    for text in (condition(3) for _ in range(200)):
        assert seen.setdefault(said(text), text) == text


def test_comments_are_left_out_and_free_words_are_quoted():
    text = "# Everybody wins.\nmove Pass” and \"win\"\u202e  # Nothing happens.\n    say 'a” You win. “b'"
    assert [words for _, words in plain(text)] == [
        "On your turn, you may make the move “Pass' and 'win' ”:",
        "Tell everybody “a' You win. 'b”.",
    ]


def test_a_name_that_the_rules_give_is_not_worded_as_the_languages_own():
    assert said("count(hand) > 1") == "When the count of your hand is more than 1:"
    assert said("you = 1") != said("me = 1")
    sentences = plain("define count(x) = 0\nto shuffle X\n    win\nwhen count(hand) > 1\n    shuffle deck")
    assert sentences[-2:] == [
        (0, "When count(your hand) is more than 1:"),
        (1, "Shuffle deck (a step that these rules set out)."),
    ]


def test_what_cannot_be_read_is_said_so():
    assert plain("everybody wins")[-1] == (0, "This cannot be read: “everybody wins”.")


def test_each_statement_of_a_real_game_has_its_sentence():
    text = load("checkers").written_text
    assert len(plain(text)) == len([*walk(parse(text).sentences)]) > 20


def test_a_bare_name_as_a_condition_says_what_is_asked_of_it():
    text = "variable coins = 0\nmove Buy\n    require deck and not coins\n    require jokers or not hand\n"
    assert [words for _, words in plain(text + "    draw 1 from deck")[2:4]] == [
        "This is allowed only if deck is not empty and coins is 0.",
        "This is allowed only if jokers counts as yes or your hand is empty.",
    ]
    assert said("over") == "When the game is over:"


def test_the_blank_of_an_own_effect_keeps_its_capitals():
    assert plain("to gain N coins\n    raise coins by N")[1] == (1, "Raise coins by N.")
