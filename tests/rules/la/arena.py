"""An LA fight on coins that fall as the test says."""

import pytest

import lamush.render.la  # noqa: F401
from lamush.combat.events import Note
from lamush.combat.la import La
from lamush.combat.la.contest import HEADS
from lamush.combat.refusal import Refusal
from lamush.render.telling import explain, said, tell
from lamush.render.viewer import Viewer
from tests.rules.scripted import Scripted


class Coins:
    """Everyone throws tails, but for the heads given by fighter and by kind of contest."""

    def __init__(self, heads=None):
        self.heads = heads or {}

    def roll(self, who, purpose, count, sides):
        kind = next((kind for kind in ("check", "dmt") if f"/{kind}/" in purpose), "cbt")
        heads = min(count, self.heads.get((who, kind), 0))
        return [HEADS] * heads + [1] * (count - heads)


class Fight(Scripted):
    def __init__(self, toml="", **fighters):
        self.latest = []
        super().__init__(La(), Coins(), toml, **fighters)

    @property
    def position(self):
        return self.table.position

    def declare(self, **orders):
        """Type each order, and then have whoever was asked again keep their answer."""
        for name, text in orders.items():
            self.type(name, text)
        for name in self.awaited():
            if self.position.answered(self.ids[name]):
                self.type(name, "accept")

    def round(self, *, win="", dmt="", check="", **orders):
        """Play a round. Those named in `win` throw all heads to hit, and so on.

        A mapping from name to heads can stand for the names.
        """
        self.declare(**orders)
        self.dice.heads = {
            (self.ids[name], kind): heads
            for kind, script in (("cbt", win), ("dmt", dmt), ("check", check))
            for name, heads in (
                script if isinstance(script, dict) else dict.fromkeys(script.split(), 1000)
            ).items()
        }
        self.latest = self.resolve()
        return self

    def records(self):
        return [event for event in self.latest if hasattr(event, "key")]

    def record(self, one, other, stage="main"):
        low, high = sorted((self.ids[one], self.ids[other]))
        [found] = [each for each in self.records() if each.key == f"{stage}:{low}-{high}"]
        return found

    def sides(self, one, other, stage="main", *, damage=False):
        record = self.record(one, other, stage)
        contest = record.damage.contest if damage else record.contest
        by_id = {side.who: side for side in (contest.first, contest.second)}
        return by_id[self.ids[one]], by_id[self.ids[other]]

    def totals(self, *args, **kwargs):
        return tuple(side.total for side in self.sides(*args, **kwargs))

    def advantage(self, *args, **kwargs):
        return tuple(side.advantage for side in self.sides(*args, **kwargs))

    def wounds(self, *names):
        return tuple(self[name].body.wounds for name in names)

    def range(self, one, other):
        return self.table.range(self.ids[one], self.ids[other])

    def partner(self, name):
        partner = self.position.grapples.get(self.ids[name])
        return partner and self.name(partner)

    def present(self, name):
        return self.ids[name] in self.table

    def noted(self, what):
        return [note for note in self.latest if isinstance(note, Note) and note.what == what]

    def refuses(self, name, text, reason):
        before = self.table.copy()
        with pytest.raises(Refusal, match=reason) as caught:
            self.type(name, text)
        assert (self.position, self.table.fighters) == (before.position, before.fighters)
        return caught.value

    def viewer(self, *names, **flags):
        return Viewer(self.name, frozenset(self.ids[name] for name in names), **flags)

    def read(self, *names, events=None, why=False, **flags):
        """What the players of `names`, or else a bystander, read of the latest round."""
        viewer = self.viewer(*names, **flags)
        return "\n".join(
            line
            for event in (self.latest if events is None else events)
            if viewer.sees(event)
            for line in (*tell(event, viewer), *(explain(event, viewer) if why else ()))
        )

    def prompt(self, name):
        [prompt] = [each for each in La().waiting(self.table) if each.who == self.ids[name]]
        return "\n".join(said(note, self.viewer(name)) for note in prompt.notes)

    def card(self, name):
        card = La().card(self[name], self.table.rules, self.position)
        return {row[0]: row[1:] for row in card.rows} | dict(card.totals)


def grappling(toml="", **fighters):
    """A fight in which the first fighter has just got hold of the second."""
    fight = Fight(toml, **fighters)
    first, second, *rest = fighters
    fight.round(win=first, **{first: f"grapple {second}"}, **dict.fromkeys([second, *rest], "pass"))
    assert fight.partner(first) == second
    return fight
