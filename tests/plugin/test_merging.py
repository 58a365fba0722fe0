"""Our quick command sets come to the same commands as Evennia's own."""

from functools import reduce
from operator import add

from evennia import CmdSet, Command
from hypothesis import given
from hypothesis import strategies as st

from lamush.commands.merging import QuickCmdSet
from tests.robust.effort import effort

NAMES = st.lists(st.sampled_from(["a", "b", "c", "d", "e", "__x"]), min_size=1, max_size=2)
SETS = st.fixed_dictionaries(
    {
        "commands": st.lists(NAMES, max_size=4),
        "priority": st.integers(-1, 1),
        "duplicates": st.sampled_from([None, None, True]),
        "mergetype": st.sampled_from(["Union", "Union", "Union", "Replace", "Intersect"]),
    }
)


def built(kind, number, commands, **options):
    made = type("Built", (kind,), options)()
    for place, (key, *aliases) in enumerate(commands):
        made.add(Command(key=key, aliases=aliases, source=(number, place)))
    return made


@effort(75)
@given(st.lists(SETS, min_size=1, max_size=4), st.booleans())
def test_any_sets_merge_as_evennia_merges_them(sets, from_nothing):
    def merged(first_kind):
        kinds = [first_kind, *[CmdSet] * len(sets)]
        made = [built(kinds[number], number, **each) for number, each in enumerate(sets)]
        whole = reduce(add, [CmdSet()] * from_nothing + made)
        return sorted(command.source for command in whole), whole.priority, whole.key

    assert merged(QuickCmdSet) == merged(CmdSet)


@effort(40)
@given(SETS, SETS, st.lists(st.tuples(st.integers(0, 2), st.booleans(), NAMES), max_size=4))
def test_a_merger_is_not_used_again_once_a_set_has_changed(first, second, changes):
    def history(kind):
        sets, seen = [built(kind, 0, **first), built(CmdSet, 1, **second)], []
        for number, (which, adds, (key, *aliases)) in enumerate(changes):
            changed = [*sets, sets[0] + sets[1]][which]
            if adds:
                changed.add(Command(key=key, aliases=aliases, source=(2, number)))
            else:
                changed.remove(Command(key=key))
            changed._contains_cache.clear()  # Evennia 5 forgets to
            seen.append(sorted(command.source for command in sets[0] + sets[1]))
        return seen

    assert history(QuickCmdSet) == history(CmdSet)


def test_a_command_that_is_added_in_play_is_found_and_one_that_is_removed_is_not(mush):
    class Hop(Command):
        key = "hop"

        def func(self):
            self.msg("You hop.")

    mara = mush.player("Mara")
    assert "You hop." not in mara("hop")
    mara.character.cmdset.add(legs := built(CmdSet, 0, [], key="Legs"))
    legs.add(Hop)
    assert "You hop." in mara("hop")
    legs.remove(Hop)
    assert "You hop." not in mara("hop")
