"""The log, as each viewer reads it."""

import pytest

from pot.client import RefusedError, join
from pot.engine.players import Say, Sit, Unseat
from pot.model import requests


def test_the_log_tells_each_viewer_what_they_could_see(server, game):
    invite = server.open(game, 4)
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:

        def told(request):
            ann.ask(request)
            bob.wait_until(lambda: len(bob.log) == len(ann.log), 5)
            return ann.log[-1], bob.log[-1]

        def both(words):
            return f"You {words}", f"South {words}"

        assert bob.log[:2] == ["Ann sat down as South", "Bob sat down as North"]
        drew = told(requests.Draw("deck"))
        [card] = ann.hand
        name = ann.name_of(card)
        assert drew == (f"You drew {name} from Deck", "South drew a card from Deck")
        played = told(requests.Move([(card.handle, -300, 300)], "table", "down"))
        assert played == (f"You played {name} face down", "South played a card face down")
        card = ann.table[-1].handle
        assert told(requests.NextFace([card])) == both(f"turned up {name}")
        assert told(requests.Rotate([card], 90)) == both(f"rotated {name}")
        assert told(requests.Lock([card])) == both(f"locked {name}")
        assert told(requests.Lock([card], False)) == both(f"unlocked {name}")
        assert told(requests.Put([card], "hand:2")) == (
            f"You passed {name} to North",
            f"South passed {name} to you",
        )
        man = next(piece for piece in ann.table if ann.name_of(piece) == "man").handle
        assert told(requests.Move([(man, 70, -70)])) == both("moved man to d4")
        assert told(requests.Put([man], "box")) == both("put man in Box")
        assert told(requests.Draw("chips", 2, "table")) == both("took 2 × chip from Chips")
        assert told(requests.Shuffle("deck")) == both("shuffled Deck")
        assert told(requests.Deal("deck")) == both("dealt a card each to everyone")
        assert told(requests.Search("deck")) == both("looked inside Deck")
        assert told(requests.Reset()) == both("set the game up again")
        assert told(Sit(3))[1] == "Ann moved to West's seat"
        assert told(Unseat(2))[0] == "The host freed North's seat, which Bob had"


def test_piles_showing_and_notes_are_put_in_words(server, game):
    invite = server.open(game, 2)
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:

        def told(request):
            ann.ask(request)
            bob.wait_until(lambda: len(bob.log) == len(ann.log), 5)
            return bob.log[-1].removeprefix("South ")

        ann.ask(requests.Draw("deck", 3, "table", (-300, 300)))
        cards = [card.handle for card in ann.table[-3:]]
        assert told(requests.Peek(cards[:1])) == "peeked at a card"
        assert told(requests.Group(cards)) == "made a pile of 3 cards"
        [pile] = ann.view.piles
        assert told(requests.MovePile(pile, 300, 300)) == "moved a pile"
        assert told(requests.Cut(pile)) == "cut a pile"
        assert told(requests.TurnOver(pile)) == "turned a pile over"
        assert told(requests.Spread(pile)) == "spread a pile"
        assert told(requests.Pour("deck", "discards")) == "put 5 cards from Deck in Discards"
        assert told(requests.Gather("deck")) == "gathered 8 cards into Deck, and shuffled"
        name = ann.name_of(*ann.draw("deck"))
        assert told(requests.Show([ann.hand[0].handle], [2])) == f"showed {name} to you"
        assert told(requests.Show([ann.hand[0].handle])) == "stopped showing a card"
        assert told(requests.Seal([ann.hand[0].handle])) == "laid a card as a sealed choice"
        assert told(requests.Unseal()) == "took a sealed choice back"
        assert told(requests.SetClocks(300, 2)) == "set the clocks to 5:00 + 2 s"
        assert told(requests.PassTurn()) == "gave the turn to you"
        assert told(requests.RunClocks(False)) == "stopped the clocks"
        assert told(requests.WriteScore(0, 2, 26)) == "wrote 26 for North in round 1"
        assert told(requests.WriteLabel("Trumps", 0, 0)) == "wrote the label “Trumps”"


def test_chat_reaches_everyone_as_one_line_and_is_there_for_a_newcomer(invite):
    with join(invite, "Ann") as ann, join(invite, "Cy", "watch") as cy:
        cy.ask(Say(" <b>good</b>\nluck "))
        ann.wait_until(lambda: ann.log[-1] == "Cy: <b>good</b> luck", 5)
        with pytest.raises(RefusedError, match="nothing to say"):
            ann.ask(Say(" \n"))
        with pytest.raises(RefusedError, match="Malformed"):
            ann.ask(Say("a" * 1001))
        with join(invite, "Bob") as bob:
            assert "Cy: <b>good</b> luck" in bob.log
