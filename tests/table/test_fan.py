from itertools import pairwise

from pot.model.requests import Draw


def test_cards_overlap_only_when_the_hand_has_no_room_for_them(sit, tmp_path):
    (tmp_path / "package.yaml").write_text(
        "format: 1\nname: Three\ncontainers: {deck: {accepts: card}}\n"
        "pieces: {card: {count: 3, in: deck, back: {shape: rect, fill: red}}}\n"
    )
    ann = sit(tmp_path)
    ann.channel.ask(Draw("deck", 3))
    ann.rest()
    fan = ann.tabletop.private.area
    for fan.room, overlap in (3 * 63 + 6, False), (3 * 63 - 6, True):
        fan.refresh([], animate=False)
        spots = sorted(sprite.x() for sprite in fan.pieces.values())
        assert [right - left < 63 for left, right in pairwise(spots)] == [overlap] * 2
        assert spots[-1] + 63 / 2 <= fan.room / 2 + 0.01
