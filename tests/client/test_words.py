"""The log, as each viewer reads it."""

from pot.client import join
from pot.engine.players import Sit, Unseat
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

        assert bob.log == ["Ann sat down as South", "Bob sat down as North"]
        drew = told(requests.Draw("deck"))
        [card] = ann.hand
        name = ann.name_of(card)
        assert drew == (f"You drew {name} from Deck", "South drew a card from Deck")
        played = told(requests.Move([(card.handle, -300, 300)], "table", "down"))
        assert played == (f"You played {name}", "South played a card")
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
