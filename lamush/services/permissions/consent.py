"""Deeds that need other people's agreement.

A service calls `require` before such a deed. If agreement is lacking, the command is rolled back
and kept as a proposal; once everyone has agreed it is run again, and `require` lets it through
if it still comes to the same terms.
"""

from msgspec.structs import replace

from lamush import models
from lamush.combat.events import Note, aside
from lamush.combat.refusal import Refusal
from lamush.combat.words import listed, pick
from lamush.services.host import people
from lamush.services.state.fight import Fight
from lamush.services.state.formats import ProposalData, Terms, decode, encode
from lamush.services.state.sheet import Sheet
from lamush.services.state.unit_of_work import Work


class NeedsAgreement(Exception):
    def __init__(self, work: Work, proposal: ProposalData) -> None:
        super().__init__(proposal.terms.deed.what)
        self._proposal = proposal
        named = filter(
            None, map(work.sheets.get, (*proposal.terms.deed.people(), proposal.joining))
        )
        self._characters = {each.id: people.thing(each.character_id) for each in named}

    def proposal(self, work: Work) -> ProposalData:
        """The proposal, by the ids that its sheets have in `work`.

        A sheet that the command was the first to need is lost in the rollback, and is made again.
        """
        ids = {was: work.sheet_of(each).id for was, each in self._characters.items() if each}

        def now(was: int) -> int:
            return ids.get(was, was)

        proposal, deed = self._proposal, self._proposal.terms.deed
        deed = deed.but(who=now(deed.who), whom=now(deed.whom), only=tuple(map(now, deed.only)))
        return replace(proposal, terms=proposal.terms.but(deed=deed), joining=now(proposal.joining))


def require(
    work: Work, deed: Note, fight: Fight | None, needed: set[int], waivable: set[int], arbiter: int
) -> None:
    """The characters in `needed` must agree, and so must those in `waivable` or the `arbiter`."""
    terms = Terms(deed, (fight.id, fight.round) if fight and not fight.is_new else (0, 0))
    proposal = ProposalData(terms, needed, waivable, arbiter)
    if agreement := work.agreement:
        if terms in agreement.granted:
            return
        if terms == agreement.terms:
            proposal.agreed, proposal.granted = agreement.agreed, agreement.granted
        elif work.terms_met:
            # One command can need several agreements, which are asked for in turn.
            proposal.granted = [*agreement.granted, agreement.terms]
        else:
            raise Refusal("Things have changed since that was proposed. Propose it again.")
    if proposal.missing():
        raise NeedsAgreement(work, proposal)
    work.terms_met.append(terms)


def require_join(work: Work, deed: Note, fight: Fight, sheet: Sheet) -> None:
    """Hold the command until `sheet` joins the fight. No plain agreement stands for that."""
    terms = Terms(deed, (fight.id, fight.round))
    raise NeedsAgreement(work, ProposalData(terms, {sheet.player}, joining=sheet.id))


def released_by_join(work: Work, sheet: Sheet) -> list[tuple[Sheet, ProposalData]]:
    """The commands that were held until `sheet` joined its fight, which are now to be run."""
    released = [
        (proposer, proposal)
        for proposer, proposal in awaiting(work).values()
        if proposal.joining == sheet.id and proposal.terms.moment[0] == sheet.fight_id
    ]
    models.Proposal.objects.filter(proposer_id__in=[each.id for each, _ in released]).delete()
    return released


def propose(work: Work, need: NeedsAgreement, command: tuple[str, str]) -> None:
    """Keep a command in place of the actor's last, and put it to those who must agree."""
    proposal = need.proposal(work)
    proposal.command, proposal.at = command, work.now
    if row := models.Proposal.objects.filter(proposer_id=work.me.id).first():
        proposal.misled = _misled(work, decode(row.data, ProposalData), proposal)
    data = {"data": encode(proposal)}
    models.Proposal.objects.update_or_create(proposer_id=work.me.id, defaults=data)
    asked = _sheets(work, proposal.missing() | {proposal.arbiter})
    if joiner := work.sheet(proposal.joining):
        others = (
            [] if joiner.player == work.actor.id else [aside("awaits_join", work.me.id, joiner.id)]
        )
        work.privately(*asked).emit(proposal.terms.deed, *others, invitation(joiner, proposal))
        return
    whom = listed(work.name(sheet.id) for sheet in _sheets(work, proposal.missing()))
    if proposal.arbiter and proposal.missing() != {proposal.arbiter} and not proposal.needed:
        whom = f"the storyteller or {whom}"
    work.privately(*asked).emit(
        proposal.terms.deed,
        Note("awaits_agreement", text=whom, only=(work.me.id,)),
        Note("asks_agreement", only=tuple(sheet.id for sheet in asked)),
    )


def invitation(joiner: Sheet, proposal: ProposalData) -> Note:
    """Asks a sheet's player to join, and says what that grants."""
    what = "asks_retainer_to_join" if joiner.takes_orders else "asks_to_join"
    return aside(what, joiner.id, amount=proposal.terms.moment[0])


def _misled(work: Work, earlier: ProposalData, proposal: ProposalData) -> set[int]:
    """Whose agreement may be on its way for other terms, so that it must not be taken for these."""
    if work.now - earlier.at >= work.rules.table.patience:
        return set()
    if earlier.terms.deed == proposal.terms.deed:
        return earlier.misled
    return earlier.misled | earlier.missing() | {earlier.arbiter}


def agree(work: Work, typed: str) -> tuple[Sheet, ProposalData] | None:
    """Agree to a proposal. If that completes it, return it for its command to be run."""
    proposer, proposal = _put_to_me(work, typed)
    stored = models.Proposal.objects.filter(proposer_id=proposer.id)
    if joiner := work.sheet(proposal.joining):
        work.privately().emit(invitation(joiner, proposal))
        return None
    if work.actor.id in proposal.misled:
        proposal.misled.remove(work.actor.id)
        stored.update(data=encode(proposal))
        work.privately().emit(Note("terms_changed", proposer.id), proposal.terms.deed)
        return None
    proposal.agreed.add(work.actor.id)
    _announce(work, proposer, proposal, "agrees")
    if proposal.missing():
        stored.update(data=encode(proposal))
        return None
    stored.delete()
    return proposer, proposal


def refuse(work: Work, typed: str) -> None:
    proposer, proposal = _put_to_me(work, typed)
    _announce(work, proposer, proposal, "refuses")
    stored = models.Proposal.objects.filter(proposer_id=proposer.id)
    # An opponent's no leaves it to the storyteller, if there is one.
    if work.actor.id in proposal.needed or proposal.arbiter in (0, work.actor.id):
        stored.delete()


def _announce(work: Work, proposer: Sheet, proposal: ProposalData, what: str) -> None:
    concerned = proposal.needed | proposal.waivable | {proposal.arbiter}
    fight = work.fight(proposal.terms.moment[0])
    draft = fight.draft() if fight else work.privately(proposer, *_sheets(work, concerned))
    draft.audience.update([work.actor.id, proposer.player])
    draft.emit(Note(what, work.me.id, proposer.id))


def awaiting(work: Work) -> dict[str, tuple[Sheet, ProposalData]]:
    """The proposals that wait for the actor, by the name of whoever made each."""
    found = {}
    # Whoever is asked has their id somewhere in it, which spares reading most of the rest.
    for row in models.Proposal.objects.filter(data__contains=str(work.actor.id)):
        proposal = decode(row.data, ProposalData)
        asked = (proposal.missing() | {proposal.arbiter}) - proposal.agreed
        if work.actor.id in asked and _is_current(work, proposal):
            proposer = work.sheet(row.proposer_id)
            if proposer and proposer.face:
                found[work.name(proposer.id)] = (proposer, proposal)
    return found


def _put_to_me(work: Work, typed: str) -> tuple[Sheet, ProposalData]:
    found = awaiting(work)
    if not found:
        raise Refusal("Nobody is waiting for your agreement. A proposal lapses with its round.")
    if len(found) == 1 and not typed:
        return next(iter(found.values()))
    return pick(typed, found, "proposal", hint=f"Name whose: {listed(found, 'or')}.")


def _is_current(work: Work, proposal: ProposalData) -> bool:
    fight_id, round_ = proposal.terms.moment
    fight = work.fight(fight_id)
    return not fight or (not fight.row.over and fight.round == round_)


def _sheets(work: Work, characters: set[int]) -> list[Sheet]:
    return [work.sheet_of(found) for each in sorted(characters) if (found := people.thing(each))]
