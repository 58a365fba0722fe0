"""Fight logs: who can open one, and what each reader finds in it."""

import pytest
from markdown_it import MarkdownIt

from lamush import models
from tests.mush import flat, records
from tests.plugin.host import Masked
from tests.web.reading import cells, log, parsed, tree, words

FORMS = ["/", ".txt", ".md"]
MARKUP = "<img src=x onerror=f()> &amp; *a* _b_ `c` [d](e) |rred|n {x} $y$ ~~z~~ http://f.g \\"


def health(page):
    return {name: levels for name, *levels in cells(page.find(".//table"))}


def body(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return flat(response.content.decode())


@pytest.fixture
def scene(mush):
    vesper, mara, dom = mush.players("Vesper", "Mara", "Dom", template="brawler")
    vesper("+judge/start Ambush")
    mara("+combat/join")
    dom("+combat/join")
    return vesper, mara, dom


def play_a_round(vesper, mara, dom):
    mara("+combat/attack dom")
    dom("+combat/attack mara")
    return vesper("+judge/resolve")


def test_the_list_holds_your_own_fights_alone(mush, browser, duel):
    mara, _ = duel
    theirs = log()
    teo = mush.player("Teo")
    teo("+combat/spar")
    for player, fight in ((mara, theirs), (teo, log())):
        page = tree(browser(player).get("/fights/?all"))
        assert [link.get("href") for link in page.findall(".//li/a")] == [fight]


@pytest.mark.parametrize("ruleset", ["LA", "Revised"])
def test_a_log_and_the_list_name_the_fights_rules(mush, browser, ruleset):
    teo = mush.player("Teo")
    teo(f"+combat/spar/{ruleset}")
    for address in ("/fights/", log()):
        assert f"{ruleset} rules" in body(browser(teo), address)


def test_staff_can_list_everyones_fights(mush, browser, duel):
    staff = browser(mush.player("Warden", staff=True))
    assert not tree(staff.get("/fights/")).findall(".//li/a")
    assert tree(staff.get("/fights/?all")).find(".//li/a").get("href") == log()


@pytest.mark.parametrize("form", FORMS)
def test_a_forbidden_fight_looks_like_an_unknown_one(mush, browser, form):
    mara, _, onlooker = mush.players("Mara", "Dom", "Teo")
    mara("+combat/attack dom")
    assert browser(mara).get(log(form)).status_code == 200
    for client in (browser(onlooker), browser()):
        forbidden, unknown = client.get(log(form)), client.get(f"/fights/{'9' * 18}{form}")
        assert forbidden.status_code == unknown.status_code == 404
        assert forbidden.content == unknown.content


def test_quelled_staff_are_ordinary_players(mush, browser, duel):
    warden = mush.player("Warden", staff=True)
    assert browser(warden).get(log()).status_code == 200
    warden("quell")
    assert browser(warden).get(log()).status_code == 404


def test_a_character_that_was_handed_on_takes_its_logs_along(browser, duel):
    mara, _ = duel
    mara.character.locks.add("puppet:false()")
    assert browser(mara).get(log()).status_code == 404


def test_a_record_reads_as_why_does_in_the_game(browser, duel):
    for player in duel:
        found = tree(browser(player).get(log())).findall(".//li[@id]")
        assert found
        for record in found:
            in_game = flat(player(f"+combat/why {record.get('id').removeprefix('record-')}"))
            *lines, rule = record.iter("p")
            assert " ".join(map(words, lines)) in in_game
            assert browser().get(rule.find("a").get("href")).status_code == 200


@pytest.mark.parametrize("form", FORMS)
def test_blood_is_for_its_owner_and_staff(mush, browser, duel, form):
    mara, dom = duel
    assert "Strength" in mara("+blood/pump strength=1")
    assert "blood" in body(browser(mara), log(form)).lower()
    assert "blood" in body(browser(mush.player("Warden", staff=True)), log(form)).lower()
    assert "blood" not in body(browser(dom), log(form)).lower()
    assert "blood" not in body(browser(dom), log(f"{form}?as={mara.character.id}")).lower()
    assert "blood" not in body(browser(mara), log(f"{form}?public=1")).lower()


def test_a_latecomer_reads_only_what_they_were_there_for(mush, browser, duel):
    teo = mush.player("Teo")
    teo("+combat/join")
    assert records(browser(duel[0]).get(log(".txt")).content.decode())
    text = browser(teo).get(log(".txt")).content.decode()
    assert "Teo joins" in text
    assert not records(text)


@pytest.mark.parametrize("form", [*FORMS, "/?public=1", ".md?public=1"])
def test_a_disguise_holds(mush, browser, form):
    mara = mush.player("Mara", typeclass=Masked)
    mara.character.db.mask = "tall stranger"
    dom = mush.player("Dom")
    mara("+combat/attack dom")
    dom("+combat/attack tall")
    text = body(browser(dom), log(form))
    assert "tall stranger" in text
    assert "Mara" not in text


def test_the_chart_follows_health_from_round_to_round(mush, browser, scene):
    vesper, mara, dom = scene
    teo = mush.player("Teo")
    teo("+hurt 1")
    mara("+hurt 2")
    mara("+combat/attack dom")
    dom("+combat/evade")
    vesper("+judge/mod dom=+20/luck")
    vesper("+judge/resolve")
    teo("+combat/join")
    mara("+hurt 3")
    page = tree(browser(vesper).get(log()))
    chart = health(page)
    assert chart["Fighter"] == ["Start", "1", "2"]
    assert chart["Mara"] == ["Unhurt", "Hurt", "Mauled"]
    assert chart["Teo"] == ["", "Bruised", "Bruised"]
    assert "Vesper" not in chart
    (line,) = [each for each in page.iter("g") if each.findtext("title") == "Mara"]
    heights = [float(dot.get("cy").rstrip("%")) for dot in line.iter("circle")]
    assert [round((height - heights[0]) * 7 / 100) for height in heights] == [0, 2, 5]


def test_an_undone_round_is_struck_and_leaves_the_chart(browser, scene):
    vesper, mara, dom = scene
    undone = records(play_a_round(*scene))
    assert mara.body.wounds + dom.body.wounds
    vesper("+judge/undo a mistake")
    page = tree(browser(mara).get(log()))
    assert {*health(page)["Mara"], *health(page)["Dom"]} == {"Unhurt"}
    kept = records(play_a_round(*scene))
    page = tree(browser(mara).get(log()))
    for number in (*undone, *kept):
        record = words(page.find(f".//li[@id='record-{number}']"))
        assert record.startswith(f"#{number} struck") == (number in undone)
    assert f"#{undone[0]} [struck]" in body(browser(mara), log(".txt"))
    assert f"#{undone[0]} \\[struck\\]" in body(browser(mara), log(".md"))


def test_an_npcs_next_declaration_is_under_the_next_round(mush, browser):
    mara = mush.player("Mara", template="werewolf")
    mara("+combat/spar")
    mara("+combat/pass")
    first, second = tree(browser(mara).get(log())).iter("section")
    assert words(first).count("will attack") == words(second).count("will attack") == 1


def test_a_revised_fight_has_turns(mush, browser):
    mara = mush.player("Mara", template="brawler")
    mara("+combat/spar/revised")
    assert "Turn 1" in map(words, tree(browser(mara).get(log())).iter("h2"))


@pytest.fixture
def marked_up(mush):
    vesper, mara = mush.players("Vesper", "Mara")
    mara.character.key = "<i>_Rex_|n"
    vesper("+judge/start <b>*Hi*|r #")
    mara("+combat/join")
    vesper("+npc/add Thug=brawler")
    mara("+combat/attack thug")
    vesper("+judge/resolve")
    assert MARKUP in flat(vesper(f"+judge/undo {MARKUP}"))
    return mara


def test_markup_is_text_on_the_page(browser, marked_up):
    page = tree(browser(marked_up).get(log()))
    assert words(page.find(".//h1")) == "<b>*Hi*|r #"
    assert MARKUP in words(page)
    assert "<i>_Rex_|n" in health(page)
    assert words(tree(browser(marked_up).get("/fights/")).find(".//li/a")) == "<b>*Hi*|r #"


def test_markup_is_text_in_the_downloads(browser, marked_up):
    assert MARKUP in body(browser(marked_up), log(".txt"))
    markdown = browser(marked_up).get(log(".md")).content.decode()
    wiki = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = parsed(f"<div>{wiki.render(markdown)}</div>")
    assert words(page.find("h1")) == "<b>*Hi*|r #"
    assert MARKUP in words(page)
    assert "<i>_Rex_|n" in health(page)
    assert "http://" not in markdown


@pytest.mark.parametrize("name", ["1. Rex", "- Rex", "> Rex", "+ Rex"])
def test_a_name_starts_no_block_in_markdown(mush, browser, name):
    mara = mush.player("Mara")
    mara.character.key = name
    mara("+judge/start")
    markdown = browser(mara).get(log(".md")).content.decode()
    page = parsed(f"<div>{MarkdownIt().render(markdown)}</div>")
    assert page.find(".//li").text.startswith(f"{name} opens")


@pytest.mark.parametrize(("form", "kind"), [(".txt", "text/plain"), (".md", "text/markdown")])
def test_a_download_is_never_taken_for_a_page(browser, duel, form, kind):
    response = browser(duel[0]).get(log(form))
    assert response["Content-Type"] == f"{kind}; charset=utf-8"
    assert response["Content-Disposition"].startswith("attachment")
    assert response["X-Content-Type-Options"] == "nosniff"


def test_a_log_outlives_the_other_fighter(browser, duel):
    mara, dom = duel
    dom.disconnect()
    dom.character.delete()
    assert models.Fight.objects.get().over
    assert "Dom" in health(tree(browser(mara).get(log())))


def test_reading_changes_nothing(mush, browser, duel):
    before = mush.stored()
    mark = f"/ticket?character={duel[0].character.id}&time=0"
    for address in ("/", mark, "/fights/", *map(log, FORMS)):
        assert browser(duel[0]).get(address).status_code == 200
    assert mush.stored() == before
