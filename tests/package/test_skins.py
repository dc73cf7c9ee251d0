from pot.package import from_zip
from tests.package.making import svg

PIECES = "pieces: {a: {each: {n: 1..2}, face: 'art/{n}.svg', back: 'art/back-{n}.svg'}}\n"
ART = {
    "art/1.svg": svg("<g/>"),
    "art/2.svg": svg("<a/>"),
    "art/back-1.svg": svg(),
    "art/back-2.svg": svg(),
    "big/1.svg": svg(""),
    "big/unused.svg": svg(""),
}


def test_a_skin_swaps_the_files_that_it_has_and_leaves_the_game_alone(make):
    package = from_zip(make(PIECES + "skins: {Large: {art: big/}}", ART).zipped())
    assert package.skins == ("Large",)
    assert package.skin("Large") == {"art/1.svg": "big/1.svg"}
    assert "big/unused.svg" not in package.files
    assert package.game().faces == make(PIECES, ART).game().faces


def test_a_skin_cannot_mark_one_of_two_equal_backs(make):
    package = make(PIECES + "skins: {Marked: {art/back-2.svg: big/1.svg}}", ART)
    assert len({kind.back_face for kind in package.game().kinds}) == 1
    assert package.skin("Marked") == {"art/back-1.svg": "big/1.svg"}


def test_a_skins_pictures_are_checked_like_any_other(make):
    text = PIECES + "skins: {Large: {art: %s}}"
    assert "package.yaml:4: 'bog' has no picture" in make.faults(text % "bog", ART)
    assert "inside the package" in make.faults(text % "../game/big", ART)
    assert "<image>" in make.faults(text % "big", ART | {"big/2.svg": svg("<image/>")})


def test_a_sets_skin_is_offered_only_if_it_changes_something(make):
    assert make("pieces: {a: {set: french, only: 2C}}").skins == ("Four colours",)
    assert make("pieces: {a: {set: french, only: 2H}}").skins == ()
