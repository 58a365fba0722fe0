"""What a round limits, where no fight is counting rounds. There a round is a minute."""

from lamush.combat.character import traits
from lamush.combat.effects.events import PowerUsed
from lamush.combat.events import Event
from lamush.combat.fight.moves import Use
from lamush.combat.refusal import Refusal
from lamush.combat.words import duration, fold
from lamush.services.state import standing
from lamush.services.state.sheet import Sheet
from lamush.services.state.timekeeping import ROUND
from lamush.services.state.unit_of_work import Work


def spend_blood(work: Work, sheet: Sheet, points: int, *, whole: bool = False) -> None:
    """Count blood against the round's limit through an aftermath, or refuse it.

    A `whole` cost can't be split. If it is over the limit, it uses up the rounds that follow.
    """
    if points <= 0 or not _is_paced(work, sheet):
        return
    limit = traits.blood_limit(sheet.fighter, work.rules)
    began, spent = sheet.data.blood_spent or (work.now, 0)
    rounds = int((work.now - began) // ROUND)
    began, spent = began + rounds * ROUND, spent - rounds * limit
    if spent <= 0:
        began, spent = work.now, 0
    if spent + points > limit and (spent or not whole):
        rule = f"So soon after a fight, you can spend {limit} blood a minute."
        wait = duration(began + ROUND * max(1, spent // max(1, limit)) - work.now)
        raise Refusal(f"{rule} More in {wait}." if spent else f"{rule} Spend less.", private=True)
    sheet.data.blood_spent = (began, spent + points)


def _is_paced(work: Work, sheet: Sheet) -> bool:
    """Whether the clock limits blood. A fight with the same foes has rounds that do."""
    fight = work.fight_of(sheet)
    if not fight:
        return standing.aftermath_left(work, sheet) > 0
    foes = {account for each in sheet.data.aftermaths if each.binds for account in each.foes}
    present = standing.accounts(work, fight.fighters())
    return bool(foes) and foes.isdisjoint(present)


def require_time_for(work: Work, user: Sheet, use: Use) -> None:
    """Refuse a power that was rolled too lately against the same target."""
    for whom in use.targets or (0,):
        if (left := user.data.retries.get(_key(use.card, whom), 0) - work.now) > 0:
            on = " on {whom}" if whom else ""
            again = f"You can try {use.name}{on} again in {duration(left)}."
            raise Refusal(again, whom=whom, private=True)


def note_tries(work: Work, events: list[Event]) -> None:
    """Note when a power can next be tried: in a round, or if it failed, after an aftermath."""
    for roll in events:
        if not isinstance(roll, PowerUsed):
            continue
        user, card = work.sheets[roll.who], work.rules.powers.get(fold(roll.power))
        if not user.lasting or not card or not card.roll:
            continue
        for whom in (roll.whom, *roll.others):
            target = work.sheet(whom)
            if user.fight_id and not (target and target.fighter.body.helpless):
                continue  # whoever can answer sets the pace
            if target and not roll.successes:
                wait = work.rules.table.aftermath
            else:
                wait = ROUND if standing.is_bound(work, user) else 0
            if wait:
                user.data.retries[_key(fold(roll.power), whom)] = work.now + wait


def _key(card: str, whom: int) -> str:
    return f"{card}/{whom}"
