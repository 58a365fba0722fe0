"""Players, a storyteller and staff who do whatever comes into their heads."""

import sys
from collections import Counter, deque
from contextlib import contextmanager
from functools import cache, partial
from traceback import format_exc

import evennia
import pytest
from django.db import connection, transaction
from django.test import override_settings
from evennia.utils import create, logger
from evennia.utils.idmapper.models import SharedMemoryModel

from lamush import models
from lamush.combat.character import sources
from lamush.combat.events import Record
from lamush.combat.powers import known
from lamush.services.fights import fight_status, pending
from lamush.services.state import journal
from lamush.services.state.unit_of_work import Work
from tests.conftest import _flush
from tests.mush import Mush, committed
from tests.robust import phrasebook
from tests.robust.eavesdropper import Eavesdropper
from tests.robust.referee import Referee, check_everything, open_fights

OPTIONS = ("ammunition", "several_opponents", "celerity_next_turn", "damage_at_end_of_pass")
CAST = {"Mara": "clawed vampire", "Dom": "vampire", "Iris": "werewolf", "Teo": "gunman"}


@contextmanager
def new_game(**options):
    """A game of its own, which leaves nothing behind, and the patches that end with it."""
    with transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        try:
            mush = Mush(patch, **options)
            patch.setattr(logger, "log_trace", lambda *_: mush.errors.append(format_exc()))
            with override_settings(DEFAULT_HOME=mush.room.dbref):
                if mush.opening:
                    mush.opening.carry_on()
                yield mush, patch
        finally:
            transaction.set_rollback(True)
            evennia.SESSION_HANDLER.clear()
            _flush(SharedMemoryModel)


@contextmanager
def evening(ruleset, random, *, thorough=True, edition="revised"):
    """An evening in a new game. A failure comes with the latest commands.

    If `thorough`, each refusal is checked against every row, every fight is checked after each
    habit, two clients take GMCP, and our commands go through Evennia's command handler.
    """
    with new_game() as (mush, patch):
        night = None
        try:
            referee = Referee(mush, patch, compares=thorough)
            night = Evening(mush, referee, ruleset, random, thorough, edition)
            yield night
        except Exception as failure:
            failure.add_note("\n".join(night.latest if night else ()))
            raise


class Evening:
    def __init__(self, mush, referee, ruleset, random, thorough, edition):
        self.mush, self.referee, self.ruleset = mush, referee, ruleset
        self.latest, self.typed, self.refused = deque(maxlen=40), 0, 0
        self.note, self._work = self.latest.append, None
        self._extra_levels = Counter()
        self.borne = set()
        """The names of all the sources that have borne on someone in a fight."""
        # V20 has a Celerity of its own.
        names = [each for each in OPTIONS if edition != "v20" or "celerity" not in each]
        options = (f"{name} = {random.choice(['true', 'false'])}" for name in names)
        chosen = [f'ruleset = "{ruleset}"', f'edition = "{edition}"']
        mush.rules("\n".join([*chosen, "[revised]", *options]))
        mush.seed(random.random())
        self.thorough, mush.skips_evennia = thorough, not thorough
        self.players = [mush.player(name, template=template) for name, template in CAST.items()]
        self.storyteller, self.staff = mush.player("Vesper"), mush.player("Warden", staff=True)
        self.everyone = [*self.players, self.storyteller, self.staff]
        self.spy = Eavesdropper(mush, self.everyone[:-1], with_data=thorough)
        self.rooms = [mush.room, mush.new_room("Roof")]
        for here, there in (self.rooms, self.rooms[::-1]):
            create.create_object("evennia.DefaultExit", "ladder", here, destination=there)
        for player in self.players[:2]:
            disciplines = random.sample(phrasebook.WORDS["discipline"], 4)
            self.type(player, f"+stat generation=8, {', '.join(f'{d}=5' for d in disciplines)}")
            for form in phrasebook.UPBRINGING:
                self.type(player, phrasebook.filled(form, random))
        if random.random() < 0.5:
            self.type(self.players[2], "+stat/template shifter")
        weapons = ("smg", *random.sample(phrasebook.WORDS["weapon"], 2))
        for player, weapon in zip(self.players[:0:-1], weapons, strict=True):
            self.type(self.staff, f"+weapon/grant {player.name}={weapon}, exception a gift")
            self.type(player, "wield")

    @property
    def work(self):
        """The game as it is stored. It is read again after whatever may have changed it."""
        self._work = self._work or Work(None)
        return self._work

    def play(self, random, commands):
        """Go on until that many have been typed, checking that all is well."""
        habits, weights = list(HABITS), list(HABITS.values())
        if random.random() < 0.5:
            self.open_fight(random)
        while self.typed < commands:
            was = self._work
            random.choices(habits, weights)[0](self, random)
            assert not self.mush.errors, self.mush.errors[0]
            if self.work is not was and (self.thorough or self.typed % 4 == 0):
                self.check()
        self.spy.read_the_web(random)
        self.spy.read_what_is_published(random, self.staff)

    def check(self):
        check_everything(self.work, self._extra_levels)
        for fight in open_fights(self.work):
            for sheet in fight.fighters():
                found = sources.of(sheet.fighter, fight.rules).all
                self.borne.update(each.name.lower() for each in found)

    def type(self, player, command):
        if not _connected(player):
            self.note(f"{player.name} connects")
            player.connect()
            self._work = None
        self.note(f"{player.name}> {command}")
        answer = self.referee.type(player, command)
        connection.run_on_commit.clear()  # they have been run, and hold the whole command
        self.typed += 1
        self.refused += self.referee.refused
        if not self.referee.refused or self.referee.stored:
            self._work = None
        self.spy.listen()
        return answer

    def wait(self, minutes):
        self.note(f"{minutes} minutes pass")
        self.mush.wait(minutes=minutes)
        self._work = None

    def open_fight(self, random):
        self.type(self.storyteller, f"+judge/start Ambush={self.ruleset}")
        if self.referee.refused:
            return
        for player in random.sample(self.players, random.randint(1, 4)):
            self.type(player, "+combat/join")
        for npc in ("Thug", "Brute"):
            self._say(random, self.storyteller, [f"+npc/add {npc}={{template}}"])

    def declare(self, random):
        if player := self._owing(random):
            self._say(random, player, ["+combat/{move}"])

    def meddle(self, random):
        self._say(random, random.choice([*self.players, *self.everyone]), phrasebook.PLAYER)

    def use_power(self, random):
        player = random.choice([*self.players[:2] * 4, *self.players[2:]])
        fighter = self.work.sheet_of(player.character).fighter
        cards = known.cards_of(fighter, self.work.rules)
        forms = [f"+power {name}{phrasebook.aim(card)}" for name, card in cards]
        self._say(random, player, forms or ["+power"])
        if not self.referee.refused and not self.work.sheet_of(player.character).fight_id:
            self.agree(random)

    def try_any_card(self, random):
        """Staff give someone all that a card needs, since chance seldom would, and they use it."""
        name, card = random.choice(list(self.work.rules.powers.items()))
        player, *others = random.sample(self.players, len(self.players))
        self._revive(player)
        for command in phrasebook.teaching(name, card):
            self.type(self.staff, command.format(name=player.name))
        targets = ", ".join(each.name for each in others[: min(card.targets, 2)])
        if card.weapon:
            self.type(player, f"wield {card.weapon}")
            self.type(player, f"+combat/attack {targets}")
            return
        self.type(player, f"+power {name}={targets}" if card.is_aimed else f"+power {name}")
        if not self.referee.refused and not self.work.sheet_of(player.character).fight_id:
            self.agree(random)

    def endanger(self, random):
        tellers = [self._player(fight.storyteller) for fight in open_fights(self.work)]
        self._say(random, next(filter(None, tellers), self.staff), phrasebook.HAZARDS)

    def tell_the_story(self, random):
        self._say(random, random.choice(self.everyone), phrasebook.STORY)

    def patch_up(self, random):
        self._revive(random.choice(self.players))

    def _revive(self, player):
        """Staff get someone back on their feet, so that the fighting can go on."""
        body = self.work.sheet_of(player.character).fighter.body
        for needed, command in (
            (body.staked, "+stake/remove {}"),
            (body.helpless, "+hurt/heal {}=all"),
            (body.blood < 5, "+stat {}/blood=10"),
        ):
            if needed:
                self.type(self.staff, command.format(player.name))

    def pry(self, random):
        self.note(f"Eve> {self.spy.pry(random, self._record(random).number)}")
        self.spy.listen()

    def judge(self, random):
        tellers = [self._player(fight.storyteller) for fight in open_fights(self.work)]
        if any(tellers) or random.random() < 0.2:
            teller = random.choice([*filter(None, tellers)] * 9 + [self.storyteller, self.staff])
            self._say(random, teller, phrasebook.STORYTELLER)

    def administer(self, random):
        self._say(random, self.staff, phrasebook.STAFF)

    def agree(self, random):
        """Answer whatever proposals and challenges there are."""
        for player in self.everyone:
            for each in pending.of(Work(player.character))[:1]:
                likelier = [each.answers[0]] * 4
                self.type(player, random.choice([*likelier, *each.answers]).command)

    def answer(self, random):
        """Give one of the answers that a fight offers, which it must then accept."""
        work = self.work
        if not (fights := [each for each in open_fights(work) if len(each.table.able()) > 1]):
            self._pick_a_fight(random)
            return
        fight = random.choice(fights)
        if fight.data.paused or not fight.waiting():
            onward = "resume" if fight.data.paused else "deny" if fight.held else "resolve"
            onward += f" {fight.round}" * (onward == "resolve")
            if onward == "deny" and fight.data.disputes:
                onward = f"rule {next(iter(fight.data.disputes.values()))}=stands"
            self.type(self._player(fight.storyteller) or self.staff, f"+judge/{onward}")
            return
        prompt = random.choice(fight.waiting())
        player = self._player(fight.sheets[prompt.who].player)
        (ask,) = fight_status.Asker(work, fight).asks(player.character, [prompt])
        # The likeliest answers come first, and the last ones end the fight.
        offered = min(random.choices(ask.answers, k=2), key=ask.answers.index)
        opening = f"+npc/do {ask.name}=" if ask.npc else "+combat/"
        answer = self.type(player, opening + offered)
        assert not self.referee.refused, f"An answer that was offered is refused: {answer}"

    def _pick_a_fight(self, random):
        one, other = random.sample(self.players, 2)
        for player in (one, other):
            self._revive(player)
            self._walk(player, self.rooms[0])
        self.type(one, f"+combat/attack {other.name}")
        if self.referee.refused:
            self.wait(30)
        if fights := open_fights(self.work):
            # Someone has been left alone in a fight, or nobody has joined a storyteller's.
            fight = random.choice(fights)
            if len(fight.table.able()) < 2:
                self.type(self.staff, f"+judge/end {fight.id}")

    def drop_link(self, random):
        if _connected(player := random.choice(self.everyone)):
            leave = random.choice([player.disconnect, player.quit])
            self.note(f"{player.name}: {leave.__name__}")
            leave()
            self._work = None

    def wander(self, random):
        self._walk(random.choice(self.everyone), random.choice([*self.rooms, self.rooms[0]]))

    def _walk(self, player, room):
        if _connected(player) and player.character.location != room:
            self.note(f"{player.name} goes to {room.key}")
            with committed():
                player.character.move_to(room, quiet=True)
            self._work = None

    def linger(self, random):
        self.wait(random.choice([1, 10, 30, 1500]))

    def reload(self, random):
        """Forget all that a new Server process would not know. It must change nothing."""
        self.note("reload")
        before = self.mush.stored()
        for name, module in list(sys.modules.items()):
            if name.startswith("lamush."):
                for cached in filter(_is_cache, list(vars(module).values())):
                    cached.cache_clear()
        _flush(SharedMemoryModel)
        self.rooms = [_afresh(room) for room in self.rooms]
        for player in self.mush.cast:
            player.account, player.character = _afresh(player.account), _afresh(player.character)
            if _connected(player):
                player.session.account = player.account
                player.session.at_sync()
        assert self.mush.stored() == before
        self._work = None

    def _say(self, random, player, forms):
        work = self.work
        mine = [fight for fight in open_fights(work) if player.character.id in fight.players()]
        fighters = [each for fight in mine for each in fight.fighters()]
        foes = [each.name for each in fighters if each.character_id != player.character.id]
        record = cache(partial(self._record, random))
        command = phrasebook.filled(
            random.choice(forms),
            random,
            name=foes * 20 + [each.name for each in self.everyone] + ["Renfield"],
            move=phrasebook.MOVES[mine[0].row.ruleset if mine else self.ruleset],
            record=lambda: [record().number],
            party=lambda: [s.name for who in record().people() if (s := work.sheet(who))] or ["me"],
        )
        self.type(player, command)

    def _record(self, random):
        steps = journal.read(models.Step.objects.exclude(last_record=None).order_by("-id")[:1])
        records = [each for step in steps for each in step.entry.events if isinstance(each, Record)]
        return random.choice(records) if records else Record(number=1)

    def _owing(self, random):
        owing = [
            fight.sheets[prompt.who].player
            for fight in open_fights(self.work)
            for prompt in fight.waiting()
        ]
        return self._player(random.choice(owing)) if owing else None

    def _player(self, character_id):
        return next((each for each in self.everyone if each.character.id == character_id), None)


HABITS = {
    Evening.answer: 490,
    Evening.declare: 120,
    Evening.meddle: 80,
    Evening.judge: 70,
    Evening.use_power: 50,
    Evening.try_any_card: 25,
    Evening.patch_up: 50,
    Evening.tell_the_story: 35,
    Evening.administer: 15,
    Evening.agree: 15,
    Evening.endanger: 15,
    Evening.pry: 10,
    Evening.linger: 10,
    Evening.drop_link: 4,
    Evening.wander: 4,
    Evening.open_fight: 6,
    Evening.reload: 1,
}
"""What happens next, and how often in a thousand."""


def _connected(player):
    return player.session.sessid in evennia.SESSION_HANDLER


def _is_cache(candidate):
    return type(candidate).__name__ == "_lru_cache_wrapper"


def _afresh(row):
    return row.__dbclass__.objects.get(id=row.id)
