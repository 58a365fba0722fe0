"""What a fight means for those who are out of it, until its aftermath is over.

They can't better their sheets outside the rules. Meeting the same opponents resumes the quarrel:
whoever walked out stays out, whoever got away is left alone, and initiative is not rolled afresh.
"""

from collections.abc import Collection
from typing import Literal

from lamush.combat.character.fighter import Fighter
from lamush.services.state import standing
from lamush.services.state.fight import Fight
from lamush.services.state.formats import Aftermath
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work

Way = Literal["left", "released", "escaped", "dropped", "walked"]
"""How someone came to be out of a fight. The `released` were only threatened."""


def begin(work: Work, fight: Fight, sheet: Sheet, way: Way = "left") -> None:
    """Note that someone has just come out of a fight."""
    if not sheet.lasting:
        return
    data, safe = sheet.data, way in ("escaped", "dropped", "walked")
    if way == "walked":
        data.walkouts += 1
        fight.data.barred.add(sheet.id)
        fight.data.provoked_by.pop(sheet.id, None)
    if safe:
        fight.data.got_away.add(sheet.id)
    body = sheet.fighter.body
    data.frenzy_stands = bool(body.frenzy) and not body.indulged
    if spent := fight.data.position.blood_spent.get(sheet.id):
        data.blood_spent = (work.now, spent)
    sheet.fell_in_id = fight.row.room_id if sheet.fighter.body.helpless else None
    if not follows(work, fight):
        return
    others = standing.accounts(work, fight.sheets.values())
    begun = Aftermath(
        fight.id,
        work.now + work.rules.table.aftermath,
        foes=fight.data.foes.get(sheet.id) or others - {standing.account(work, sheet)},
        company=fight.players() - {sheet.player} | {fight.storyteller} - {0},
        binds=way != "released",
        barred=way == "walked",
        safe=safe,
        dice=fight.ruleset.initiative_dice(fight.table, sheet.id),
        fired=fight.ruleset.shots_fired(fight.table, sheet.id),
        left_as=sheet.fighter if fight.round > 1 and way != "released" else None,
    )
    data.aftermaths = [*(each for each in data.aftermaths if not _repeats(begun, each)), begun]


def _repeats(new: Aftermath, old: Aftermath) -> bool:
    """Whether an older aftermath says nothing that a newer one doesn't."""
    says_more = old.barred or old.safe or old.binds > new.binds or (old.left_as and not new.left_as)
    return (old.foes, old.company) == (new.foes, new.company) and not says_more


def follows(work: Work, fight: Fight) -> bool:
    """Whether a fight has one. There is none on the honour system, or among practice characters."""
    bound = (standing.is_bound(work, each) for each in fight.sheets.values())
    return not work.rules.table.honor_system and (fight.data.binding or any(bound))


def cancel(fight: Fight, sheet: Sheet) -> None:
    """Someone is back in the fight itself, by their own choice or by an undo."""
    sheet.data.aftermaths = [each for each in sheet.data.aftermaths if each.fight != fight.id]
    fight.data.got_away.discard(sheet.id)


def against(sheet: Sheet, accounts: set[int]) -> list[Aftermath]:
    """A sheet's quarrels with any of these accounts."""
    return [each for each in sheet.data.aftermaths if not each.foes.isdisjoint(accounts)]


def is_barred(fight: Fight, sheet: Sheet, accounts: set[int], named: Collection[int] = ()) -> bool:
    """Whether a sheet walked out of this fight, or out of a quarrel with any of these accounts.

    The fight does not bar it from the `named` fighters, if each of them has attacked it since.
    """
    answers = named and fight.data.provoked_by.get(sheet.id, set()).issuperset(named)
    if sheet.id in fight.data.barred and not answers:
        return True
    return any(each.barred for each in against(sheet, accounts))


def kept_dice(sheet: Sheet, company: set[int]) -> tuple[int, ...]:
    """The initiative that a sheet last rolled in any of this company."""
    met = [each for each in sheet.data.aftermaths if not each.company.isdisjoint(company)]
    return met[-1].dice if met else ()


def has_gained(was: Fighter | None, now: Fighter) -> bool:
    """Whether the sheet has improved since it left the fight."""
    if not was:
        return False
    before, after = was.body, now.body
    return (
        (was.kind, was.traits, was.armor) != (now.kind, now.traits, now.armor)
        or after.wounds < before.wounds
        or after.blood > before.blood
        or after.willpower > before.willpower
        or sum(after.pumped.values()) > sum(before.pumped.values())
        or bool(before.frenzy and not after.frenzy)
        or any(each.source == now.id for each in set(after.conditions) - set(before.conditions))
    )
