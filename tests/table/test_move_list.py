"""The list of moves beside a table and its replay."""

from pot.model.notes import Ply
from pot.table.refereed.movelist import MoveList


def listing(*texts):
    moves = MoveList(["Red", "Blue"])
    moves.resize(260, 300)
    moves.show()
    for at, text in enumerate(texts):
        moves.list_plies([Ply(at + 1, at % 2 + 1, text, "")], after=True)
    return moves


def test_short_moves_stand_side_by_side(qapp):
    moves = listing("e4", "e5", "Nf3")
    assert (moves.model().rowCount(), moves.model().columnCount()) == (2, 2)


def test_long_moves_get_a_row_each_until_there_is_room(qapp):
    long = "Play the Ancient Dragon on the second lane, against the Guard"
    moves = listing("Pass", long, "Pass")
    model = moves.model()
    assert [model.index(row, 0).data() for row in range(3)] == ["Red: Pass", f"Blue: {long}", "Red: Pass"]
    assert moves.rowHeight(1) >= moves.sizeHintForRow(1) > moves.fontMetrics().height()

    moves.mark(2)
    moves.resize(1400, 300)
    assert (model.columnCount(), moves.currentIndex().data()) == (2, long)
