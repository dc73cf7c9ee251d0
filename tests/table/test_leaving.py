"""An evening of many games takes no more memory than one."""

import gc
from functools import partial
from weakref import ref

from pot.table.replay import ReplayWindow
from tests.table.sitter import until


def test_nothing_of_a_table_is_kept_once_it_is_left(sit):
    ann = sit("hearts", all_seats=True, rules="on")
    ann.window.menus.run("replay")
    replay = ann.window.findChild(ReplayWindow)
    until(partial(getattr, replay, "tabletop"))
    parts = [ann.visit, ann.window, ann.channel.mirror, ann.tabletop.sprites, replay.tabletop.channel.mirror]
    left = [ref(part) for part in parts]
    ann.window.leave()
    del ann, replay, parts

    def all_gone():
        gc.collect()
        return not any(part() for part in left)

    until(all_gone)
