"""Damage and healing that someone types, and taking either back."""

from msgspec.structs import asdict

from lamush import models
from lamush.combat.character import beast, blood, health, marks
from lamush.combat.character.fighter import LEVELS, Body, Fighter
from lamush.combat.entries.vocabulary import Harm
from lamush.combat.entry import Change
from lamush.combat.events import Hurt, Note, Wound, aside
from lamush.combat.refusal import Refusal
from lamush.services.characters import blood_use, contests
from lamush.services.permissions import authority
from lamush.services.permissions.facts import Fact
from lamush.services.state import standing
from lamush.services.state.fight import Fight
from lamush.services.state.formats import TypedHurt
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


def hurt(work: Work, sheet: Sheet, levels: int, harm: Harm) -> None:
    deed = Note("deed_hurt", work.me.id, sheet.id, harm, levels)
    authority.require(work, "command", sheet, deed)
    if sheet.lasting and sheet.player == work.actor.id:
        _require_no_gain(work, sheet, _wounded(work, sheet, levels, harm, 0), deed)
    fight = work.fight_of(sheet)
    before = fight.data.position if fight else None
    typed = inflict(work, sheet, levels, harm, by=work.playing.id)
    if fight and before and (before != fight.data.position or sheet.fighter.body.down):
        typed = typed.but(positions=(before, fight.table.copy().position))
    _remember(work, sheet, typed)


def _require_no_gain(work: Work, sheet: Sheet, after: Fighter, deed: Note) -> None:
    """Ask for agreement if a self-typed wound would end a frenzy, or skip its typist's turn."""
    if sheet.fighter.body.frenzy and not after.body.frenzy:
        blood_use.require_calmer(work, sheet, deed)
    fight = work.fight_of(sheet)
    falls = after.body.down and not sheet.fighter.body.down
    in_turn = fight and fight.ruleset.declaring.slowest_first
    if fight and falls and in_turn and any(each.who == sheet.id for each in fight.waiting()):
        authority.require(work, "step_out", sheet, deed)


def _wounded(work: Work, sheet: Sheet, levels: int, harm: Harm, by: int) -> Fighter:
    ruleset, rules = work.ruleset_in_force(sheet)
    after = ruleset.wounded(sheet.fighter, levels, harm, rules, by)
    return marks.kept_through_overflow(sheet.fighter, after, by)


def inflict(work: Work, sheet: Sheet, levels: int, harm: Harm, by: int = 0) -> TypedHurt:
    """Wound a sheet, with no question of who may."""
    after = _wounded(work, sheet, levels, harm, by)
    return _record(work, sheet, after, Hurt(by, sheet.id, Wound(levels, harm, after.body.level)))


def heal(work: Work, sheet: Sheet, levels: int, harm: Harm | None) -> None:
    """Take wounds off. With no `harm`, normal damage is healed, the lighter kind first."""
    deed = Note("deed_heal", work.me.id, sheet.id, harm or "normal", levels)
    harms = [harm] if harm else blood.NORMAL
    _require_healer(work, sheet, health.healed(sheet.fighter, levels, harms), deed)
    _remember(work, sheet, mend(work, sheet, levels, harm, by=work.playing.id))


def mend(work: Work, sheet: Sheet, levels: int, harm: Harm | None, by: int = 0) -> TypedHurt:
    """Heal a sheet, with no question of who may."""
    after = health.healed(sheet.fighter, levels, [harm] if harm else blood.NORMAL)
    if not (healed := sheet.fighter.body.wounds - after.body.wounds):
        hint = " For aggravated, add an A, as in 2A." if after.body.aggravated else ""
        raise Refusal(f"{{who}} has no {harm or 'normal'} damage to heal.{hint}", who=sheet.id)
    wound = Wound(healed, harm or "lethal", after.body.level)
    return _record(work, sheet, after, Hurt(by, sheet.id, wound, healed=True))


def restore(work: Work, sheet: Sheet) -> None:
    """Heal everything, and end torpor and death for those who may."""
    before = sheet.fighter
    after = health.unharmed(before)
    awake = after.with_body(torpor=False)
    given = {Fact.FROM_THIS_FIGHT: _is_from_this_fight(work, sheet, awake)}
    after = awake if authority.allows(work, "wake", sheet, given=given) else after
    after = after.with_body(dead=False) if authority.allows(work, "decide_death") else after
    _require_healer(work, sheet, after, Note("deed_restore", work.me.id, sheet.id))
    if after == before and work.is_for_a_group:
        return
    if after == before:
        raise Refusal("{who} has no damage to heal.", who=sheet.id)
    if not before.body.wounds:
        work.change(sheet, after, Note("is_now", sheet.id, text=LEVELS[after.body.level]))
        return
    wound = Wound(before.body.wounds, "lethal", after.body.level)
    record = Hurt(work.playing.id, sheet.id, wound, healed=True)
    _remember(work, sheet, _record(work, sheet, after, record))


def _require_healer(work: Work, sheet: Sheet, after: Fighter, deed: Note) -> None:
    """Those who dealt the wounds have a say in a fight, even if they have left it."""
    if after == sheet.fighter:
        # The refusal that follows is only for those who have any business with this sheet.
        if sheet.player != work.actor.id:
            authority.require(work, "read_wounds", sheet)
        return
    own = health.forgiven(sheet.fighter, _mine(work)).body
    given = {
        Fact.SELF_TYPED: health.heals_only_what_came_after(sheet.fighter.body, after.body, own),
        Fact.FROM_THIS_FIGHT: _is_from_this_fight(work, sheet, after),
    }
    fight = work.fight_of(sheet)
    present = [*fight.roster, *_departed_dealers(work, fight, sheet)] if fight else []
    others = [each for each in map(work.sheet, present) if each and each.player != sheet.player]
    authority.require(work, "heal", sheet, deed, harmed=others, given=given)


def _departed_dealers(work: Work, fight: Fight, sheet: Sheet) -> list[int]:
    """Those who dealt the wounds and have left. On a full track, any foe may have."""
    dealers = {mark.by for mark in sheet.fighter.body.marks}
    foes = () if sheet.fighter.body.room else fight.data.foes.get(sheet.id, ())
    departed = fight.data.departed
    return [w for w in departed if w in dealers or standing.account(work, work.sheet(w)) in foes]


def _is_from_this_fight(work: Work, sheet: Sheet, after: Fighter) -> bool:
    """Whether a healing would leave someone no better off than they came into their fight."""
    fight = work.fight_of(sheet)
    entered = fight.data.entered_as.get(sheet.id, Body()) if fight else None
    before = sheet.fighter.body
    return entered is not None and health.heals_only_what_came_after(before, after.body, entered)


def _mine(work: Work) -> set[int]:
    """The sheets whose blows are the actor's to take back."""
    theirs = (*work.controlled_by(work.actor.id), *work.own_idle_npcs())
    return {work.playing.id, *(each.id for each in theirs)}


def forgive(work: Work, sheet: Sheet) -> None:
    """Take off the wounds that the actor, their retainers and their NPCs dealt someone."""
    before, mine = sheet.fighter, _mine(work)
    if not (levels := len(marks.dealt_by(before, mine))):
        raise Refusal("{who} has no wound of your dealing.", who=sheet.id)
    authority.require(work, "forgive", sheet, Note("deed_forgive", work.me.id, sheet.id))
    after = health.forgiven(before, mine)
    wound = Wound(levels, "lethal", after.body.level)
    _record(work, sheet, after, Hurt(work.playing.id, sheet.id, wound, healed=True, forgiven=True))


def _record(work: Work, sheet: Sheet, after: Fighter, record: Hurt) -> TypedHurt:
    before = sheet.fighter
    asleep = [aside("still_torpid", sheet.id)] if record.healed and after.body.torpor else []
    notes = (
        *health.consequences(before, after),
        *asleep,
        *beast.stirred(before, after, work.rules),
    )
    draft = work.change(sheet, after, record, *notes)
    return TypedHurt(record.who, draft.last_record or 0, Change(before.body, after.body))


def _remember(work: Work, sheet: Sheet, typed: TypedHurt) -> None:
    sheet.data.typed_hurt = typed.but(by=work.me.id)
    work.me.data.last_hurt = sheet.id


def undo(work: Work) -> None:
    """Take back the actor's last typed `+hurt`, if nothing has touched those wounds since."""
    sheet = work.sheet(work.me.data.last_hurt)
    if not sheet:
        raise Refusal("You have no +hurt to take back. Rolled damage can't be undone this way.")
    typed = sheet.data.typed_hurt
    was, then = (asdict(typed.change.before), asdict(typed.change.after)) if typed else ({}, {})
    changed = [field for field in was if was[field] != then[field]]
    body = sheet.fighter.body
    if not typed or typed.by != work.me.id or any(getattr(body, f) != then[f] for f in changed):
        raise Refusal(
            "{who} has been hurt or healed since your last +hurt, so it can't be taken back. "
            "Use +hurt/heal.",
            who=sheet.id,
        )
    restored = sheet.fighter.with_body(**{field: was[field] for field in changed})
    if not health.is_no_better(body, restored.body):
        deed = Note("deed_take_back", work.me.id, sheet.id, amount=typed.record)
        authority.require(work, "command", sheet, deed)
    if typed.positions and (fight := work.fight_of(sheet)):
        _restore_position(work, fight, sheet, typed)
    level = LEVELS[restored.body.level]
    work.change(sheet, restored, Note("takes_back", work.playing.id, sheet.id, level, typed.record))
    models.Step.objects.filter(last_record=typed.record).update(struck=True)
    work.me.data.last_hurt = 0


def _restore_position(work: Work, fight: Fight, sheet: Sheet, typed: TypedHurt) -> None:
    """Put back the holds and declarations that a wound ended, if nothing has been played since.

    If something has, getting up again is help from outside the rules.
    """
    assert typed.positions
    before, after = typed.positions
    if fight.data.position == after:
        fight.touch()
        fight.data.position = before
    elif sheet.fighter.body.down:
        deed = Note("deed_rise", work.me.id, sheet.id, amount=typed.record)
        authority.require(work, "step_out", sheet, deed)


def burn(work: Work, sheet: Sheet, blaze: health.Blaze) -> None:
    action = "expose" if blaze.source == "sunlight" else "command"
    authority.require(work, action, sheet, Note("deed_burn", work.me.id, sheet.id, blaze.source))
    table = work.table_around(sheet)
    try:
        work.ruleset_in_force(sheet)[0].burn(table, sheet.id, blaze, work.drafts.dice)
    except Refusal as refusal:
        if not refusal.private or sheet.player == work.actor.id:
            raise
        # Someone else may learn what sunlight does to them only by doing it, in the open.
        table.emit(Note("unburnt", work.me.id, sheet.id, blaze.source))
    else:
        table.emit(*beast.offer(table[sheet.id], "fear", table.rules))
    contests.settle(work, table, work.stage(sheet))


def kill(work: Work, sheet: Sheet) -> None:
    authority.require(work, "decide_death")
    if sheet.fighter.body.dead:
        raise Refusal("{who} is dead already.", who=sheet.id)
    work.change(sheet, health.killed(sheet.fighter), Note("dies", work.me.id, sheet.id))
