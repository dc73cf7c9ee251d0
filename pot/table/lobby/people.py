"""Who is online, one's friends, and all the members."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QTabBar, QVBoxLayout, QWidget

from pot.protocol.lobby import MAX_NAME, Befriend, InviteFriend, ListPeople, Topic, Unfriend
from pot.protocol.lobby_rows import Listing, Profile
from pot.rules.words import dotted
from pot.table.lobby import admin
from pot.table.lobby.cards import FACE, Card, Deed
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pages import Pages
from pot.table.lobby.pictures import Pictures
from pot.table.lobby.ratings import show_record
from pot.table.lobby.rows import Rows
from pot.table.theme import named

_STANDING = {"no": "", "yes": "Friend", "asked": "Request sent", "asking": "Asks to be friends"}
_NO_FRIENDS = "No friends yet. Find someone under Online or Everyone, and choose Add as a friend."


def _card(person: Profile, pictures: Pictures, deeds: list[Deed], standing: str) -> Card:
    # Display names may be alike, so the name that nobody else has is shown too.
    name = "" if person.role == "guest" else f"@{person.name}"
    urgent = person.friend == "asking"
    return Card(
        str(person.id),
        person.display,
        [standing if urgent else dotted(standing, name, person.about)],
        partial(pictures.uploaded, person.avatar),
        deeds,
        ["Banned"] if person.banned else [] if person.role == "member" else [person.role.capitalize()],
        online=person.online,
    )


class People(QWidget):
    def __init__(self, club: Club, pictures: Pictures) -> None:
        super().__init__()
        self._club, self._pictures = club, pictures
        self._asking: set[int] = set()
        self.among = named(QTabBar(drawBase=False, expanding=False), "People")
        for text in "Online", "Friends", "Everyone":
            self.among.addTab(text)
        self.search = named(QLineEdit(placeholderText="Find by name", maxLength=MAX_NAME), "Find by name")
        self.search.setClearButtonEnabled(True)
        self.rows = Rows("People", pictures, FACE)
        pages = Pages[Profile](club, "people", self.rows, self._request, self._show)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 8)
        column.addWidget(self.among)
        column.addSpacing(4)
        column.addWidget(self.search)
        column.addWidget(pages, 1)
        typed = QTimer(self, singleShot=True, interval=200)
        typed.timeout.connect(pages.restart)
        self.search.textChanged.connect(lambda: typed.start())
        self.among.currentChanged.connect(pages.restart)
        self._soon = QTimer(self, singleShot=True, interval=500)
        self._soon.timeout.connect(self._ask_for_requests)
        club.stale.connect(self._stale)

    def _stale(self, topic: Topic) -> None:
        self.among.setTabVisible(1, self._club.member)
        self.among.setTabVisible(2, self._club.member)
        if topic == "people" and not self._soon.isActive():
            self._soon.start()

    def _ask_for_requests(self) -> None:
        if self._club.online and self._club.member:
            self._club.ask(ListPeople("friends"), self._count_requests)

    def _count_requests(self, friends: list[Profile]) -> None:
        asking = {each.id: each.display for each in friends if each.friend == "asking"}
        self.among.setTabText(1, f"Friends ({len(asking)} new)" if asking else "Friends")
        if new := asking.keys() - self._asking:
            self._club.told.emit(f"{asking[min(new)]} would like to be your friend. Answer under Friends.")
        self._asking = set(asking)

    def _request(self, last: Profile | None) -> ListPeople:
        start, after = self.search.text().strip(), last.display if last else ""
        tab = self.among.currentIndex()
        return ListPeople("online" if tab == 0 else "friends" if tab == 1 else "all", start, after)

    def _show(self, people: list[Profile]) -> None:
        me, cards = self._club.me, []
        for each in sorted(people, key=lambda each: (each.friend != "asking", not each.online)):
            standing = "You" if each.id == me.id else _STANDING[each.friend]
            cards.append(_card(each, self._pictures, [] if each.id == me.id else self._deeds(each), standing))
        friends = self.among.currentIndex() == 1 and not self.search.text()
        self.rows.fill(cards, _NO_FRIENDS if friends else "Nobody's name starts like that.")

    def _deeds(self, person: Profile) -> list[Deed]:
        club = self._club
        part = partial(club.do, Unfriend(person.id))
        ask = partial(club.do, Befriend(person.id), f"You have asked {person.display} to be your friend.")
        deeds = {
            "no": [Deed("Add as a friend", ask)] if club.member and person.role != "guest" else [],
            "yes": [Deed("Remove from friends", part)],
            "asked": [Deed("Withdraw the request", part)],
            "asking": [Deed("Accept", partial(club.do, Befriend(person.id)), True), Deed("Decline", part)],
        }[person.friend]
        if person.role != "guest":
            deeds.append(
                Deed("Games", partial(show_record, self, club, self._pictures, person.id, person.display))
            )
        return deeds + (admin.deeds(self, club, person) if club.admin else [])


def invite_friends(parent: QWidget, club: Club, pictures: Pictures, table: Listing) -> None:
    form = Form(
        parent, "Invite a friend", "Done", "They get an offer, and the table waits in their My tables."
    )
    rows = Rows("Friends", pictures, FACE)
    friends: list[Profile] = []
    invited: set[int] = set()

    def show(people: list[Profile]) -> None:
        friends[:] = sorted(
            (each for each in people if each.friend == "yes"), key=lambda each: not each.online
        )
        rows.fill([card(each) for each in friends], _NO_FRIENDS)
        if not rows.chosen:
            rows.setCurrentRow(0)  # Or Enter would press Done, with nobody invited.

    def card(friend: Profile) -> Card:
        if friend.id in invited:
            return _card(friend, pictures, [], "Invited")
        return _card(friend, pictures, [Deed("Invite", partial(invite, friend), True)], "")

    def invite(friend: Profile) -> None:
        def done(_: None) -> None:
            invited.add(friend.id)
            show(friends)

        form.wait(club.link.ask(InviteFriend(table.table, friend.id)), done)

    def request(last: Profile | None) -> ListPeople:
        return ListPeople("friends", after=last.display if last else "")

    rows.setMinimumHeight(230)
    form.shows(Pages[Profile](club, "people", rows, request, show))
    rows.setFocus()
