"""The rules of Duel, and that each card does what is printed on it."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from pot.bots.contract import Budget, Turn
from pot.rules.written.handling import lay
from pot.rules.written.kinds import KIND
from pot.rules.written.world import HEIGHT_BITS, token_of
from pot.runner.bots import make_bot
from pot.runner.conformance import check
from pot.runner.loading import variant
from tests.homely import Home
from tests.packages.playing import Game, package

CARDS = {kind.key: kind.fields for kind in package("duel").game().kinds if "cost" in kind.fields}


@dataclass
class Minion:
    key: str
    attack: int
    health: int
    asleep: bool = False


def minion(key, **changes):
    return Minion(key, **{name: int(CARDS[key][name]) for name in ("attack", "health")} | changes)


@dataclass
class Side:
    minions: list = field(default_factory=list)
    hand: list = field(default_factory=list)
    deck: list = field(default_factory=lambda: ["crab"] * 3)
    graveyard: list = field(default_factory=list)
    health: int = 25
    mana: int = 10
    limit: int = 10


class Duel(Game):
    """Reef is to move: at the start, or with these sides."""

    def __init__(self, *sides):
        super().__init__("duel")
        self.program = self.rules.program
        self.kinds, self.places = self.program.setting.kinds, self.program.setting.places
        self.tokens = {kind.key: token for kind, token in zip(self.kinds.all, self.kinds.fresh, strict=True)}
        w = self.program.world(self.state, 1)
        for seat, side in enumerate(sides, 1):
            for name in "hand", "deck", "graveyard":
                self._lay(w, self._place(name, seat), sorted(self.tokens[key] for key in getattr(side, name)))
            for slot, each in zip(self._slots(seat), side.minions, strict=False):
                token = self.kinds.turned(self.tokens[each.key], each.asleep)
                self._lay(w, slot, [self._marked(token, attack=each.attack, health=each.health)])
            throne, well = self._dials(seat)
            self._lay(w, throne, [self._marked(w[throne][0], health=side.health)])
            self._lay(w, well, [self._marked(w[well][0], mana=side.mana, limit=side.limit)])
        self.state = tuple(w[: len(self.state)])

    def side(self, seat):
        state, marks, (throne, well) = self.state, self.kinds.marks, self._dials(seat)
        return Side(
            [
                Minion(
                    self._key(t), marks["attack"].of(t), marks["health"].of(t), self.kinds.face(t) == "asleep"
                )
                for slot in self._slots(seat)
                for t in state[slot]
            ],
            *([*map(self._key, state[self._place(name, seat)])] for name in ("hand", "deck", "graveyard")),
            marks["health"].of(state[throne][0]),
            *(marks[name].of(state[well][0]) for name in ("mana", "limit")),
        )

    def ways(self, *keys):
        """The actions whose chosen pieces begin with these. A minion goes to the first free place."""
        free = [slot for slot in self._slots(self.seat) if not self.state[slot]]
        return [
            action
            for action in self.actions()
            if not set(free[1:]) & set(action[1:]) and self._chosen(action)[: len(keys)] == [*keys]
        ]

    def use(self, *keys):
        self.act(self.ways(*keys)[0])
        return self

    def end_turn(self):
        self.act(next(action for action in self.actions() if len(action) == 1))
        return self

    def targets(self, key):
        return {self._chosen(action)[1] for action in self.ways(key)}

    def refusals(self):
        return {verdict.why for verdict in self.program.verdicts(self.state, self.seat)}

    def _chosen(self, action):
        return [self._key(token_of(self.state, each)) for each in action[1:] if each >> HEIGHT_BITS]

    def _key(self, token):
        return self.kinds.all[token & KIND].key

    def _place(self, name, seat):
        return self.places.families[name].copies[seat]

    def _slots(self, seat):
        return [place for place in self.places.all if self._place("field", seat) >> place & 1]

    def _dials(self, seat):
        return [self._place(name, seat).bit_length() - 1 for name in ("throne", "well")]

    def _marked(self, token, **marks):
        for name, value in marks.items():
            token = self.kinds.marks[name].set(token, value)
        return token

    def _lay(self, w, place, tokens):
        lay(w, self.places, place, tuple(self.places.landed(token, 0, place) for token in tokens))


def test_mana_grows_by_one_a_turn_to_ten():
    game, mana = Duel(), []
    for _ in range(12):
        mana.append(game.side(1).mana)
        game.end_turn().end_turn()
    assert mana == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10]


def test_who_goes_first_does_without_the_first_card():
    game = Duel()
    assert len(game.side(1).hand) == 4
    assert len(game.end_turn().side(2).hand) == 5
    assert len(game.end_turn().side(1).hand) == 5


def test_who_goes_second_has_spare_mana_twice():
    game = Duel().end_turn()
    assert [game.side(2).mana] + [game.end_turn().end_turn().side(2).mana for _ in range(3)] == [2, 3, 3, 4]


def test_a_card_must_be_paid_for():
    game = Duel(Side(hand=["jester", "jester"], mana=1), Side()).use("jester")
    assert (game.seat, game.side(1).mana, game.ways("jester")) == (1, 0, [])
    assert "Reef Jester costs 1 mana, and you have 0." in game.refusals()


def test_a_minion_attacks_once_a_turn_from_the_turn_after_it_arrives():
    game = Duel(Side(hand=["jester"]), Side()).use("jester")
    assert not game.ways("jester")
    assert "Reef Jester is asleep until your next turn." in game.refusals()
    game.end_turn().end_turn().use("jester", "floe-hero")
    assert not game.ways("jester")
    assert game.side(2).health == 25 - minion("jester").attack
    assert game.side(1).minions == [minion("jester", asleep=True)]


def test_minions_strike_each_other_at_once_and_damage_stays():
    game = Duel(Side([Minion("jester", 2, 1)]), Side([Minion("angel", 3, 3)])).use("jester", "angel")
    assert (game.side(1).minions, game.side(1).graveyard) == ([], ["jester"])
    assert game.end_turn().side(2).minions == [Minion("angel", 3, 1)]


def test_taunt_draws_attacks_but_not_spells():
    game = Duel(Side([minion("jester")], ["harpoon"]), Side([minion("angel"), minion("crab")]))
    assert game.targets("jester") == {"crab"}
    assert "You must attack a minion that has taunt." in game.refusals()
    assert game.targets("harpoon") == {"angel", "crab", "floe-hero"}


def test_a_spell_needs_its_target_but_a_minion_does_not():
    game = Duel(Side(hand=["riptide", "manta"]), Side())
    assert not game.ways("riptide")
    assert game.use("manta").side(1).minions == [minion("manta", asleep=True)]


def test_a_field_holds_six():
    game = Duel(Side([minion("angel")] * 5, ["hatching", "jester"]), Side()).use("hatching")
    assert [each.key for each in game.side(1).minions[5:]] == ["fry"]
    assert not game.ways("jester")


def test_a_returned_minion_loses_its_damage_and_its_gains():
    game = Duel(Side(hand=["riptide"]), Side([Minion("shark", 9, 1, asleep=True)])).use("riptide")
    assert game.end_turn().use("shark").side(2).minions == [minion("shark")]


def test_healing_stops_at_full_health():
    assert Duel(Side(hand=["pearl"], health=24), Side()).use("pearl").side(1).health == 25


def test_fatigue_grows_until_it_kills():
    game, health = Duel(Side(), Side(deck=[], health=6)), []
    while not game.outcome:
        health.append(game.end_turn().side(2).health)
    assert health == [5, 5, 3, 3, 0]
    assert game.outcome[0] > game.outcome[1]


def test_sinking_the_other_hero_wins():
    game = Duel(Side(hand=["harpoon"]), Side(health=1)).use("harpoon")
    assert game.outcome[0] > game.outcome[1]


def test_a_dying_minion_can_sink_its_killer():
    game = Duel(Side(hand=["whirlpool"], health=1), Side([minion("urchin")])).use("whirlpool")
    assert game.outcome[0] < game.outcome[1]


def test_if_both_heroes_fall_it_is_a_tie():
    sides = (Side([minion("urchin", health=1)], health=1) for _ in range(2))
    game = Duel(*sides).use("urchin", "urchin")
    assert game.outcome[0] == game.outcome[1]


def test_bots_like_health_cards_and_minions():
    def worth(side):
        game = Duel(side, Side())
        return game.program.estimate(game.state, 1)

    assert (
        worth(Side(health=9))
        < worth(Side())
        == 0
        < worth(Side(hand=["whale"]))
        < worth(Side([minion("whale")]))
    )


def test_the_heuristic_bot_makes_the_move_that_looks_best():
    game = Duel(Side([minion("jester")], ["whirlpool"]), Side([minion("snail"), minion("whale")]))
    turn = Turn(1, game.rules.observe(game.state, 1), game.actions(), Budget())
    assert [make_bot("heuristic", variant(package("duel")), Random(0)).choose(turn)] == game.ways(
        "whirlpool", "whale"
    )


def test_at_a_free_table_a_button_starts_the_turn():
    home = Home(package=package("duel"))
    for seat in 1, 2, 1:
        home.do("Start turn", seat)
    pools = [each.marks for each in home.table.pieces.values() if "limit" in (each.marks or {})]
    assert pools == [{"mana": 2, "limit": 2}, {"mana": 2, "limit": 1}]
    assert [len(home.table.contents(f"hand:{seat}")) for seat in (1, 2)] == [5, 5]


def _read(sentence, me, foe, allies):
    """What a printed sentence means: those whom it may fall on together, and what it does to each."""
    groups = {
        "an enemy": [[each] for each in (*foe.minions, foe)],
        "an enemy minion": [[each] for each in foe.minions],
        "all enemy minions": [foe.minions],
        "the enemy hero": [[foe]],
        "an ally": [[each] for each in allies],
        "all allies": [allies],
    }

    def gain(each, health, attack=0):
        each.health += health
        if attack:
            each.attack += attack

    def bounce(each):
        foe.minions.remove(each)
        foe.hand.append(each.key)

    said = sentence.lower().replace("a random", "an")
    for word, number in {"a": "1", "two": "2", "three": "3"}.items():
        said = re.sub(rf"\b{word}\b", number, said)
    if found := re.fullmatch(r"deal (\d) damage to (.+)", said):
        return groups[found[2]], lambda each: gain(each, -int(found[1]))
    if found := re.fullmatch(r"give (.+) (\d) attack and (\d) health", said):
        return groups[found[1]], lambda each: gain(each, int(found[3]), int(found[2]))
    if found := re.fullmatch(r"destroy (.+)", said):
        return groups[found[1]], lambda each: gain(each, -each.health)
    if found := re.fullmatch(r"return (.+) to its hand", said):
        return groups[found[1]], bounce
    if found := re.fullmatch(r"heal your hero by (\d)", said):
        return [[me]], lambda each: gain(each, int(found[1]))
    if found := re.fullmatch(r"draw (\d) cards?", said):
        return [[me] * int(found[1])], lambda each: each.hand.append(each.deck.pop())
    found = re.fullmatch(r"summon (\d) (\d)/(\d) (\w+?)s?", said)
    token = Minion(found[4], int(found[2]), int(found[3]), asleep=True)
    return [[me] * int(found[1])], lambda each: each.minions.append(token)


def promised(text, sides, seat, allies):
    """Each position that a text can lead to, for a seat with so many minions besides the card."""
    positions = [sides]
    for sentence in filter(None, re.split(r"\. ?", text)):
        before, positions = positions, []
        for position, choice in ((each, choice) for each in before for choice in range(3)):
            me, foe = (after := deepcopy(position))[:: 1 if seat == 1 else -1]
            groups, do = _read(sentence, me, foe, me.minions[:allies])
            for each in groups[choice % len(groups)]:
                do(each)
            foe.graveyard += [each.key for each in foe.minions if each.health <= 0]
            foe.minions = [each for each in foe.minions if each.health > 0]
            positions.append(after)
    return {repr(each) for each in positions}


def happened(sides, *keys):
    """Each position that playing a card leads to, by any choice or luck."""
    game, positions = Duel(*sides), set()
    start = game.state
    for action in game.ways(*keys):
        for seed in range(12):
            game.state = game.rules.apply(start, 1, action, Random(seed))
            positions.add(repr([game.side(1), game.side(2)]))
    return positions


def crowded():
    return [Side([Minion("crab", 1, 9, True), Minion("angel", 2, 8, True)], health=12) for _ in range(2)]


@pytest.mark.parametrize("key", CARDS)
def test_playing_a_card_does_what_it_says(key):
    card, before, after = CARDS[key], crowded(), crowded()
    before[0].hand, text = [key], card["text"]
    after[0].mana -= int(card["cost"])
    assert card["keywords"].split() == re.findall("taunt|charge", text.lower())
    assert bool(card["targets"]) == bool(re.search("an (enemy|ally)", text))
    if card["type"] == "spell":
        after[0].graveyard.append(key)
    else:
        after[0].minions.append(minion(key, asleep="Charge" not in text))
        text = text.partition("Play: ")[2]
    assert happened(before, key) == promised(text, after, 1, allies=2)


@pytest.mark.parametrize("key", [key for key, card in CARDS.items() if card["type"] == "minion"])
def test_a_minions_death_does_what_it_says(key):
    before, after = crowded(), crowded()
    before[0].hand, before[1].minions = ["whirlpool"], [minion(key)]
    after[0].mana -= int(CARDS["whirlpool"]["cost"])
    after[0].graveyard, after[1].graveyard, after[1].minions = ["whirlpool"], [key], []
    text = CARDS[key]["text"].partition("Death: ")[2]
    assert happened(before, "whirlpool") == promised(text, after, 2, allies=0)


def test_a_random_game_keeps_the_contract():
    assert check("duel", games=1) > 20
