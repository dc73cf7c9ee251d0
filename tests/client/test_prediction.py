"""What a client shows at once is what the server then says."""

import random

from pot.client import RefusedError, join
from pot.client.prediction import predict
from pot.model import requests
from pot.protocol.messages import Refused


def some_request(luck, view, seat):
    pieces = luck.sample(sorted(view.pieces.values(), key=lambda piece: (piece.place, piece.z)), 2)
    pieces = pieces[: luck.choice([1, 1, 2])]
    spots = [(piece.handle, luck.uniform(-150, 150), luck.uniform(-150, 150)) for piece in pieces]
    return luck.choice(
        [
            requests.Move(spots),
            requests.Move(spots, "table", snap=luck.random() < 0.5),
            requests.Move(spots, f"hand:{seat}"),
            requests.Rotate([piece.handle for piece in pieces], luck.choice([-90, 30, 200])),
        ]
    )


def pose(piece):
    return piece.place, round(piece.x, 4), round(piece.y, 4), round(piece.angle, 4)


def test_predictions_agree_with_the_server(invite):
    luck, accepted = random.Random(1), 0
    with join(invite, seat=2) as player:
        player.draw("deck", 3)
        player.ask(requests.Search("deck"))
        for _ in range(400):
            view = player.view
            request = some_request(luck, view, 2)
            before = dict(view.pieces)
            poses = predict(view, 2, request, before.__getitem__, 1)
            try:
                player.ask(request)
            except RefusedError:
                continue
            accepted += 1
            # A piece that changes place has a new handle, so compare the pictures, from the bottom up.
            expected = sorted((before | poses).values(), key=lambda piece: piece.z)
            for area in "table", "hand:2":
                found = sorted(view.contents(area), key=lambda piece: piece.z)
                assert [pose(each) for each in expected if each.place == area] == list(map(pose, found)), (
                    request
                )
    assert accepted > 200


def test_a_refused_move_goes_back_but_not_over_a_later_one(invite):
    with join(invite) as player:
        mirror, chip = player.mirror, next(piece for piece in player.table if piece.x == 300)
    for seq in 1, 2:
        assert mirror.expect(seq, 1, requests.Move([(chip.handle, 400, seq)])) == [chip.handle]
    assert mirror.hear(Refused(1, "No.")) == []
    assert pose(mirror.shown(chip.handle)) == ("table", 400, 2, 0)
    assert mirror.hear(Refused(2, "No.")) == [chip.handle]
    assert mirror.shown(chip.handle) == chip
