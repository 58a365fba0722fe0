"""`lamush simulate`, and the fights behind it."""

import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from lamush.cli import main
from lamush.combat.rulesets import RULESETS
from lamush.combat.simulation import Match, Outcome, Tally, team, wilson
from lamush.conf import rules_file

RULES = rules_file.defaults()
DUELLISTS = """
[weapons.doom]
like = "knife"
high = 7
low = 7

[templates.quick]
weapon = "doom"
traits = { dexterity = 2 }

[templates.slow]
weapon = "doom"
traits = { dexterity = 1 }

[templates.statue]
kind = "vampire"
traits = { strength = 0, dexterity = 5, stamina = 10, fortitude = 10 }
"""


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)])


def fights(output, result):
    return int(re.search(rf"(?m)^{result} +([\d,]+)", output)[1].replace(",", ""))


@pytest.fixture
def duellists(tmp_path):
    path = tmp_path / "server/conf/lamush.toml"
    path.parent.mkdir(parents=True)
    path.write_text(DUELLISTS)
    return path


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    # The roots of (p - rate)^2 = 1.96^2 * p * (1 - p) / trials.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_the_spread_of_rounds_is_by_nearest_rank():
    tally = Tally()
    for rounds in (1, 2, 2, 3, 12):
        tally.add(Outcome(0, rounds))
    assert (tally.mean_rounds, *map(tally.percentile, (5, 50, 80, 95))) == (4, 1, 2, 3, 12)


def test_the_rates_are_those_of_the_coins(duellists):
    # Two coins against one win 4/8, tie 3/8 and lose 1/8, and any hit ends the fight.
    output = simulate("quick", "slow", "--game", duellists, "--seed", 1).output
    assert fights(output, "A wins") == pytest.approx(1000 * 4 / 5, abs=50)
    assert fights(output, "A wins") + fights(output, "B wins") == 1000
    assert float(re.search(r"mean ([\d.]+)", output)[1]) == pytest.approx(8 / 5, abs=0.15)
    assert re.search(r"[\d,.]+ fights a second", output)


def test_a_fight_that_reaches_the_cap_is_a_draw(duellists):
    # A punch from Strength 0 deals one level at most, and it takes seven.
    arguments = ("statue", "statue", "--game", duellists.parents[2], "--cap", 3)
    output = simulate(*arguments, "-n", 20).output
    assert fights(output, "Draw") == 20
    assert "20 draws came from reaching the cap of 3 rounds." in output
    assert "A draw, at the cap of 3 rounds." in simulate(*arguments, "--show").output


@pytest.mark.parametrize("ruleset", RULESETS)
def test_neither_side_gains_by_being_named_first(ruleset):
    output = simulate("gunman", "gunman", "--rules", ruleset, "-n", 400, "--seed", 1).output
    # The difference has a standard deviation of 20.
    assert abs(fights(output, "A wins") - fights(output, "B wins")) < 80


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_template_and_weapon_can_fight(ruleset):
    armed = team(",".join(f"soldier:{weapon}" for weapon in RULES.weapons), RULES)
    match = Match(team(",".join(RULES.templates), RULES), armed, RULESETS[ruleset], RULES)
    assert 1 < match.fight(1, 0).rounds < match.cap


def test_a_template_can_be_rearmed_disarmed_and_repeated():
    entrants = team(" GUNMAN : great_axe * 2, gunman:none, gun", RULES)
    weapons = [entrant.fighter(1, RULES).weapon for entrant in entrants]
    assert [each and each.type for each in weapons] == [*["great axe"] * 2, None, "heavy pistol"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_transcript_is_that_of_the_first_fight_with_its_seed(ruleset):
    for seed in range(4):
        arguments = ("brawler", "knifeman", "--rules", ruleset, "--seed", seed)
        transcript = simulate(*arguments, "--show").output
        winner, rounds = re.search(r"Side (.) wins in (\d+)", transcript).groups()
        loser = "B Knifeman" if winner == "A" else "A Brawler"
        assert re.search(rf"{loser} [^.]*is Incapacitated", " ".join(transcript.split()))
        measured = simulate(*arguments, "-n", 1).output
        assert (fights(measured, f"{winner} wins"), f"longest {rounds}." in measured) == (1, True)


@pytest.mark.parametrize("more", [["-n", "30"], ["--rules", "revised", "--show"]])
def test_the_same_seed_gives_the_same_output_with_no_settings(more, tmp_path):
    def output(seed, hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        environment.pop("DJANGO_SETTINGS_MODULE", None)
        command = [sys.executable, "-m", "lamush", "simulate", "vampire", "gunman*2", *more]
        printed = subprocess.check_output([*command, "--seed", seed], cwd=tmp_path, env=environment)
        return printed.partition(b"\n\n")[2]

    assert output("1", "1") == output("1", "2") != output("2", "1")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_results_do_not_depend_on_the_number_of_processes(ruleset):
    arguments = ("gunman", "knifeman", "--rules", ruleset, "-n", 120, "--seed", 1)
    assert simulate(*arguments, "--jobs", 1).stdout == simulate(*arguments, "--jobs", 3).stdout


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("first", ["brawler", "soldier", "vampire", "neonate tzimisce"])
def test_what_a_match_remembers_changes_no_fight(ruleset, first):
    """A fight that is watched is played move by move, with nothing remembered."""
    for second in ("brawler", "gunman, knifeman"):
        match = Match(team(first, RULES), team(second, RULES), RULESETS[ruleset], RULES)
        assert [match.fight(1, n) for n in range(12)] == [match.fight(1, n, len) for n in range(12)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["vampyre", "mortal"], "Did you mean vampire?"),
        (["zzz", "mortal"], "There are: mortal, brawler"),
        (["", "mortal"], "Which template?"),
        (["mortal:light", "mortal"], "Which weapon: light revolver or light pistol?"),
        (["mortal*0", "mortal"], "from 1 to 100"),
        (["mortal*100", "mortal"], "100 fighters at most, and that is 101"),
        (["mortal", "mortal", "-n", 0], "not in the range"),
        (["mortal", "mortal", "--rules", "v5"], "is not one of"),
        (["mortal", "mortal", "--game", "/no/such/game"], "does not exist"),
    ],
)
def test_bad_input_gets_one_clear_message(arguments, message):
    result = simulate(*arguments)
    assert isinstance(result.exception, SystemExit)
    assert message in result.output


def test_a_missing_or_broken_rules_file_is_named(duellists):
    assert "has no server/conf" in simulate("mortal", "mortal", "--game", duellists.parent).output
    duellists.write_text("[la]\nadvantage_coin = 3")
    result = simulate("mortal", "mortal", "--game", duellists)
    assert result.exit_code == 1
    assert f"{duellists}: la.advantage_coin" in result.output
