"""What each format's reader makes of a file."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest

from lamush.combat.character.fighter import Fighter
from lamush.combat.refusal import Refusal
from lamush.conf import rules_file
from lamush.sheet_files import formats
from lamush.sheet_files.reading import Copy

RULES = rules_file.defaults()
SAMPLES = Path(__file__).with_name("samples")


def every(text):
    return formats.read(text, RULES).readings


def one(text):
    (reading,) = every(text)
    return reading


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def test_a_sheet_as_a_mush_prints_it_is_read_whole():
    reading = one(sample("lucia.txt"))
    edit = reading.edit
    assert (reading.name, reading.faults) == ("Lucía Vance", [])
    assert reading.strange == []
    assert edit.details == {
        "nature": "Rebel",
        "clan": "Brujah",
        "concept": "Night courier",
        "demeanor": "Bravo",
    }
    assert edit.ratings == {
        "strength": 3,
        "dexterity": 4,
        "stamina": 3,
        "charisma": 2,
        "manipulation": 2,
        "appearance": 3,
        "perception": 3,
        "intelligence": 2,
        "wits": 4,
        "awareness": 1,
        "animal ken": 2,
        "occult": 3,
        "brawl": 3,
        "drive": 2,
        "etiquette": 1,
        "celerity": 2,
        "serpentis": 2,
        "resources": 3,
        "allies": 1,
        "conscience": 2,
        "self-control": 3,
        "courage": 4,
        "humanity": 6,
        "willpower": 5,
        "generation": 9,
    }
    assert edit.specialties == {"dexterity": "Swift"}
    assert (edit.merits, edit.flaws) == ({"Acute Sense": 1, "Eidetic Memory": 2}, {"Short Fuse": 2})


@pytest.mark.parametrize(
    "written",
    [
        *("Animal Ken: 2", "Animal Ken ●●○○○", "Animal Ken....2", "ANIMAL KEN = 2", "animal_ken 2"),
        *("Animal Ken - 2", "Animal Ken\t2", "Animal Ken,2", "| Animal Ken | 2 |", "AnimalKen 2/5"),
        *("**Animal Ken**: 2", "Animal Ken **", "Animal Ken oo...", "Animal Ken OOooo"),
        *("Animal Ken (2)", "Animal Ken [2]", "- Animal Ken: 2.", "Animal Ken 2 dots"),
        *(
            "\x1b[1mAnimal Ken\x1b[0m 2",
            "Animal Ken • •",
            "Skills: Animal Ken 2",
            "Animal\u00a0Ken 2",
        ),
        *("&_ability.animal_ken obj=2", "@set #12=_ABILITY`ANIMAL_KEN:2", "Animal Ken----2"),
    ],
)
def test_a_rating_is_read_however_it_is_written(written):
    reading = one(written)
    assert (reading.edit.ratings, reading.strange, reading.faults) == ({"animal ken": 2}, [], [])


def test_a_sheet_pasted_as_one_line_keeps_its_fields_apart():
    edit = one("Clan: Brujah Nature: Lone Wolf Animal Ken 2, Wits: 4 Sire: Old Tom Drive 1").edit
    assert edit.details == {"clan": "Brujah", "nature": "Lone Wolf", "sire": "Old Tom"}
    assert edit.ratings == {"animal ken": 2, "wits": 4, "drive": 1}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Strength: 12", "Line 1: Strength must be a whole number from 0 to 10, not '12'."),
        ("Strength: -1", "not '-1'"),
        ("Strength: 2.5", "not '2.5'"),
        ("Strength: 2,5", "not '2,5'"),
        ("Strength 3-4", "not '3-4'"),
        ("Name,Wits\nMara,lots", "Row 2: Wits must be a whole number from 0 to 10, not 'lots'."),
        ("Strength ooooo", "not 'ooooo'"),
        ("Strength 3\nStr 4", "Line 2: Strength is given twice"),
        ("Kind: changeling", "mortal, ghoul, vampire, werewolf"),
        ("Name,Wits\nMara,3,4", "more cells than there are headings"),
    ],
)
def test_a_value_that_cannot_be_right_is_a_fault(written, cause):
    assert cause in " ".join(one(written).faults)


def test_what_is_not_understood_is_listed_with_its_line():
    reading = one("Wits 3   Larceny 2\nPlayer name: Sam\nLikes long walks")
    assert (reading.name, reading.edit.ratings) == ("", {"wits": 3})
    assert reading.strange == [
        *("'Larceny 2' (line 1)", "'Player name: Sam' (line 2)", "'Likes long walks' (line 3)")
    ]


@pytest.mark.parametrize(
    ("written", "ratings", "note"),
    [
        ("Dex 3", {"dexterity": 3}, "'Dex' was read as Dexterity."),
        ("Generation ●●●●○", {"generation": 9}, "4 dots of Generation were read as 9th."),
        ("Backgrounds\nGeneration 5", {"generation": 8}, "5 dots of Generation were read as 8th."),
        ("Willpower 4/6", {"willpower": 6}, "Willpower 4/6 was read as 4 left of 6."),
        ("Strength 3(5)", {"strength": 3}, "'5' after Strength was left out."),
        ("Path of Night 6", {"humanity": 6}, "Path of Night was taken for a Path"),
    ],
)
def test_whatever_is_interpreted_is_said(written, ratings, note):
    reading = one(written)
    assert reading.edit.ratings == ratings
    assert note in reading.remarks[0]


def test_a_path_of_thaumaturgy_is_not_taken_for_a_morality():
    reading = one("Thaumaturgy 3\nPath of Blood 3")
    assert reading.edit.ratings == {"thaumaturgy": 3, "path of blood": 3}


def test_a_dump_holds_a_sheet_for_each_object():
    dump = "&_attribute.strength Mara=3\n&_bio.clan Dom=Gangrel\n&_merit.acute_sense Mara=1"
    mara, dom = every(dump)
    assert (mara.name, mara.edit.ratings) == ("Mara", {"strength": 3})
    assert (mara.edit.merits, dom.edit.details) == ({"Acute Sense": 1}, {"clan": "Gangrel"})


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_is_read_however_a_spreadsheet_saved_it(delimiter, encoding):
    out = io.StringIO()
    rows = csv.reader(sample("coterie.csv").splitlines())
    csv.writer(out, delimiter=delimiter).writerows([["The coterie"], [], *rows, ["", ""]])
    mara, dom, zoe = formats.read_bytes(out.getvalue().encode(encoding), RULES).readings
    assert (zoe.name, dom.edit.ratings["generation"]) == ("Zoë", 11)
    assert mara.edit.merits == {"Acute Sense": 1, "Eidetic Memory": 2}
    assert mara.strange == ["'The coterie' (row 1)"]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-Ash-", "@Mara", "'=quoted"])
def test_a_name_like_a_formula_stays_text_in_a_table(name):
    written = formats.FORMATS["csv"].write([Copy(name, Fighter(1))], RULES)
    assert list(csv.reader(io.StringIO(written)))[1][0] == f"'{name}"
    assert one(written).name == name


@pytest.mark.parametrize("separator", ",;\t| :")
@pytest.mark.parametrize("sign", "=+-@\uff1d\uff0b\uff0d\uff20")
def test_no_separator_makes_a_formula_of_a_concept(separator, sign):
    for concept in (f"x{separator}{sign}1+1{separator}y", f"{sign}1+1", f'x{separator}"{sign}1'):
        fighter = Fighter(1, details={"concept": concept})
        written = formats.FORMATS["csv"].write([Copy("Mara", fighter)], RULES)
        cells = [cell.strip('" ') for cell in written.split(separator)]
        cells += [cell for row in csv.reader(io.StringIO(written)) for cell in row]
        assert not [cell for cell in cells if cell.startswith(sign)]
        assert one(written).edit.details["concept"] == " ".join(concept.split())


def test_hyphens_and_dashes_between_words_are_exported_as_they_are():
    name = "Jean-Luc - the Younger"
    assert name in formats.FORMATS["csv"].write([Copy(name, Fighter(1))], RULES)


def test_a_foundry_actor_gives_its_traits_items_and_state():
    reading = one(sample("actor.json"))
    edit = reading.edit
    assert edit.ratings == {
        "generation": 9,
        "strength": 3,
        "dexterity": 4,
        "animal ken": 2,
        "crafts": 1,
        "conviction": 2,
        "self-control": 3,
        "courage": 4,
        "willpower": 5,
        "humanity": 6,
        "extra health": 1,
        "celerity": 2,
        "resources": 3,
    }
    assert edit.details == {"clan": "Brujah", "nature": "Rebel", "path": "Path of Night"}
    assert (edit.kind, edit.blood, edit.flaws) == ("vampire", 8, {"Short Fuse": 2})
    assert edit.body == {"willpower": 4, "bashing": 0, "lethal": 1, "aggravated": 0}
    assert reading.strange == ["'larceny 2' (abilities)"]
    assert "These items were left out: Awe." in reading.remarks


@pytest.mark.parametrize("name", ["actor.json", "mara.json"])
def test_json_is_the_same_in_a_code_fence_and_with_decimal_points(name):
    pointed = json.dumps(json.loads(sample(name), parse_int=float))
    assert one(f"```json\n{pointed}\n```").edit == one(sample(name)).edit


def test_a_rating_that_is_not_known_is_not_taken_for_0():
    reading = one("Name,Wits,Drive\nMara,n/a,1")
    assert (reading.edit.ratings, reading.strange) == ({"drive": 1}, ["'Wits n/a'"])


def test_a_table_of_two_columns_is_one_sheet():
    reading = one("Name,Dom\nClan,Gangrel\nStrength,3")
    assert (reading.name, reading.edit.ratings) == ("Dom", {"strength": 3})


@pytest.mark.parametrize(
    ("stored", "own"),
    [
        ('"max": 10, "perturn": 1', {}),
        ('"max": 16, "perturn": 3', {"blood pool": 16, "blood limit": 3}),
    ],
)
def test_an_actors_pool_counts_only_if_it_is_neither_stale_nor_its_generations(stored, own):
    ratings = one(sample("actor.json").replace('"max": 14, "perturn": 2', stored)).edit.ratings
    assert {name: dots for name, dots in ratings.items() if "blood" in name} == own


def test_foundrys_first_layout_and_its_pc_layout_are_read():
    attributes = {"wits": {"value": 3}}
    first = {"attributes": attributes, "abilities": {"talent": {"brawl": {"value": 2}}}}
    first |= {"willpower": {"permanent": 5, "temporary": 5}, "generation": 9}
    items = [
        {"name": "Pelea", "type": "Ability", "system": {"id": "brawl", "value": 2}},
        {"name": "Will", "type": "Advantage", "system": {"id": "willpower", "permanent": 5}},
    ]
    pc = {"attributes": attributes, "settings": {"splat": "vampire"}}
    pc |= {"bio": {"splatfields": {"generation": {"value": 9, "mod": 0}}}}
    for actor in ({"type": "Vampire", "data": first}, {"type": "PC", "system": pc, "items": items}):
        edit = one(json.dumps(actor)).edit
        assert edit.kind == "vampire"
        assert edit.ratings == {"wits": 3, "brawl": 2, "willpower": 5, "generation": 9}


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"[" * 100_000, "nested 32 deep at most"),
        (b'// Mara\n{"lamush": 1, "wits": 2}', "not valid JSON. Line 1"),
        (b'{"lamush": 2}', "version '2'"),
        (b'{"wits": 2\n"dex": 3}', "Line 2, column 1"),
        (b'{"wits": 2,\n}', "Line 2, column 1" if sys.version_info < (3, 13) else "trailing comma"),
        (b'{"wits": 2, "wits": 3}', "'wits' twice"),
        (b'Name,Wits,Clan\nA,1,"Brujah\nB,2,Gangrel\n', "never closed"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"Dear staff", "No trait was found"),
        (b"", "No trait was found"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(saved, cause):
    with pytest.raises(Refusal, match=cause):
        formats.read_bytes(saved, RULES)
