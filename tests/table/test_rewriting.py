"""A host changes the written rules in one real window, and the others read them in theirs."""

from PySide6.QtTest import QTest

from pot.protocol.invite import Invite
from pot.table.rewriter import Rewriter
from pot.table.rulebook import Rulebook, compared
from tests.package.making import Maker
from tests.package.test_written import RULES, WRITTEN, files
from tests.table.sitter import Sitter, press, until


def reading(sitter):
    book = until(lambda: sitter.window.findChild(Rulebook))
    until(book.page.toPlainText)
    return book


def test_a_change_is_marked_where_it_stands():
    marked = compared(RULES, "# A remark\n" + RULES.replace("deal 2", "deal 3"))
    assert [each.mark for each in marked[:5]] == ["", "", "Gone", "New", ""]
    assert "2" in marked[2].words and "3" in marked[3].words and not any(each.mark for each in marked[4:])


def test_the_host_edits_the_rules_and_the_others_read_them_and_agree(app, sit, tmp_path):
    ann, bob = sit(Maker(tmp_path).write(WRITTEN, files()), players=2)
    until(lambda: any("share of luck" in line for line in ann.log))
    bob.window.menus.run("change_rules")
    assert not bob.window.findChild(Rewriter)
    ann.choose(None, "Game", "Change the rules…")
    dialog = ann.window.findChild(Rewriter)
    assert not dialog.propose.isEnabled()

    dialog.editor.set_text(RULES.replace("deck", "dekc"))
    press(dialog, "Propose these rules")
    until(lambda: "did you mean 'deck'" in dialog.note.text())
    draft = RULES.replace("deal 2", "deal 3").replace("no cards", "<b>no</b> cards")
    dialog.editor.set_text(draft)
    press(dialog, "Propose these rules")
    question = reading(bob)
    assert question.page.toPlainText().count("New: ") == 2 and "<b>no</b>" in question.page.toPlainText()
    press(question, "Refuse")
    until(lambda: "refused" in ann.log[-1] and not bob.window.findChild(Rulebook))

    ann.choose(None, "Game", "Change the rules…")
    assert dialog.editor.text() == draft
    press(dialog, "Propose these rules")
    QTest.keyClicks(question := reading(bob), "y ")
    assert bob.channel.mirror.may_agree and not bob.channel.unanswered
    press(question, "Agree")
    until(lambda: len(ann.hand) == len(bob.hand) == 3)

    cy = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))
    assert "Changed rules" in cy.window.bar.status.text()
    cy.choose(None, "Game", "Read the rules…")
    assert reading(cy).page.toPlainText().count("Gone: ") == 2
    until(lambda: not dialog.editor.busy)
