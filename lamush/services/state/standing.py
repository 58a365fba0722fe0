"""How far a sheet is bound: whether it is a practice character, and what fights it comes from."""

from collections.abc import Iterable

from lamush.conf import options
from lamush.services.host import people
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


def owner(work: Work, sheet: Sheet) -> Sheet:
    """The sheet of the character who plays a sheet, which for a character is itself."""
    return sheet if sheet.character_id else work.existing_sheet(sheet.player) or sheet


def account(work: Work, sheet: Sheet | None) -> int:
    """A number that a player's characters and retainers all share."""
    if sheet and sheet.is_unplayed:
        # An NPC of the host's shares the quarrels of a player who commands it, as a retainer does.
        player = people.thing(sheet.controller_id)
        if player and player.db_account_id and not people.has_role(player, "staff"):
            return int(player.db_account_id)
        return -sheet.holder
    return (owner(work, sheet).account_id or -sheet.holder) if sheet else 0


def accounts(work: Work, sheets: Iterable[Sheet]) -> set[int]:
    """The accounts behind those of these sheets that outlast a fight."""
    return {account(work, each) for each in sheets if each.lasting}


def is_bound(work: Work, sheet: Sheet) -> bool:
    """Whether a sheet's results stand. Those of practice characters, NPCs and doubles don't."""
    return sheet.lasting and (not options.players_set_stats() or sheet.data.approved)


def status(work: Work, sheet: Sheet) -> str:
    """The word for a sheet's standing that its heading gives."""
    if sheet.lasting:
        return "approved" if is_bound(work, sheet) else "unapproved"
    return "sparring" if sheet.role == "double" else "NPC"


def aftermath_left(work: Work, sheet: Sheet) -> float:
    """For how many more seconds a fight binds someone who was in it."""
    return max((each.until - work.now for each in sheet.data.aftermaths if each.binds), default=0)


def keeps_own_score(work: Work, sheet: Sheet) -> bool:
    """Whether a sheet's wounds and blood are its player's to decide, outside any fight."""
    free = work.rules.table.honor_system or not is_bound(work, sheet)
    return free and not aftermath_left(work, sheet)
