"""Brings an update to a scene, with pieces flying to and from the places that it does not show."""

from pot.model.game import COMMON
from pot.model.view import Update
from pot.table.motion import SECONDS
from pot.table.scene import Scene


def show_update(scene: Scene, update: Update) -> None:
    channel = scene.channel
    # Containers first, since a new pile is somewhere to fly to.
    if update.piles or update.summaries:
        scene.refresh([*(pile.name for pile in update.piles), *(each.place for each in update.summaries)])
    ruled = channel.mirror.standing is not None
    seconds = 2 * SECONDS if ruled else SECONDS  # Nobody's own hand did it, so the eye must follow.
    uncovered: set[int] = set()
    for handle, place in update.gone:
        drawn = handle in scene.pieces and handle not in scene.lifted
        if drawn and place not in (COMMON, channel.hand) and (spot := scene.spot_of(place)):
            uncovered |= scene.send_off(handle, spot, seconds)
    origins = [
        (handle, scene.spot_of(place))
        for handle, place in (_supplied(scene, update) | dict(update.came)).items()
        if place != channel.hand or (ruled and handle not in scene.pieces)
    ]
    changed = (*(handle for handle, _ in update.gone), *(piece.handle for piece in update.pieces))
    scene.refresh([*changed, *uncovered, *update.piles_gone])
    for rank, (handle, spot) in enumerate(() if scene.awaited else origins):
        if spot and (sprite := scene.pieces.get(handle)):
            pose = scene.pose_of(channel.mirror.shown(handle))
            sprite.setPos(*spot)
            scene.motion.glide(sprite, *pose, delay=min(0.3, rank * 0.03))


def _supplied(scene: Scene, update: Update) -> dict[int, str]:
    """The pieces that a refereed move makes new, each with the supply that has its like."""
    if not any(event.verb == "play" for event in update.events):
        return {}
    supplies = {each.top: name for name, each in scene.channel.view.summaries.items() if each.count is None}
    return {
        each.handle: supplies.get(each.face, "") for each in update.pieces if each.handle not in scene.pieces
    }
