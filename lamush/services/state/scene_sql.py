"""The statements that every pose runs. They are plain SQL for the reason that `sql.py` gives."""

from lamush import models
from lamush.services.state import sql

_COLUMNS = ("id", "title", "room_id", "by_hand", "closes", "poses", "shared")
_PLACE = "WHERE scene_id = %s AND character_id = %s"


def open_in(room_id: int | None) -> models.Scene | None:
    """A room's scene that is not stored as over."""
    columns = ", ".join(_COLUMNS)
    rows = sql.run(f"SELECT {columns} FROM lamush_scene WHERE room_id = %s AND {sql.OPEN}", room_id)
    if not rows:
        return None
    scene: models.Scene = models.Scene.from_db("default", _COLUMNS, rows[0])
    scene.over = False
    return scene


def dropped(scene_id: int) -> dict[int, float]:
    """Everyone who has been at a scene, with when their link dropped there if they are not back."""
    places = "SELECT character_id, dropped FROM lamush_attendance WHERE scene_id = %s"
    return {who: when for who, when in sql.run(places, scene_id) if who}


def stays_out(scene_id: int, character_id: int) -> bool | None:
    """None for someone who has not been at the scene."""
    rows = sql.run(f'SELECT "out" FROM lamush_attendance {_PLACE}', scene_id, character_id)
    return bool(rows[0][0]) if rows else None


def save_pose(scene: models.Scene, character_id: int, *, logged: bool) -> None:
    """Store a scene's count of poses and its closing time, and that the latest is someone's."""
    counted = "UPDATE lamush_scene SET poses = %s, closes = %s WHERE id = %s"
    sql.run(counted, scene.poses, scene.closes, scene.id)
    posed = f"UPDATE lamush_attendance SET posed = %s, plays = plays OR %s {_PLACE}"
    sql.run(posed, scene.poses, logged, scene.id, character_id)
