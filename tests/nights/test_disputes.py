import pytest
from django.test import Client

from tests.mush import committed, flat, records


@pytest.fixture
def blow(mara, dom, approve):
    """The record of Mara's dealing Dom 4 levels, in a fight that is over."""
    approve(mara, dom)
    mara("+combat/attack dom")
    (number,) = records(dom("+combat/attack mara"))
    mara("+combat/leave")
    return number


def test_the_request_carries_the_record_and_the_log(blow, dom, staff):
    dom(f"+combat/dispute {blow}=I was behind the car.")
    request = flat(staff("+feedback 1"))
    assert "I was behind the car." in request
    assert f"#{blow} " in request.partition("behind the car")[2]
    assert "Its log: +combat/log 1" in request
    assert "Approving this undoes, for Dom: 4 lethal." in request


def test_approving_gives_back_that_result_and_no_other(blow, dom, staff):
    dom("+hurt 1A")
    dom(f"+combat/dispute {blow}=Wrong.")
    staff("+feedback/approve 1")
    assert (dom.body.lethal, dom.body.aggravated) == (0, 1)
    assert "Lethal 4 to 0. Staff uphold a dispute" in flat(dom("+sheet/ledger"))


def test_a_result_is_given_back_once(blow, dom, staff, refused):
    dom(f"+combat/dispute {blow}=Wrong.")
    staff("+feedback/approve 1")
    assert "already" in refused(dom, f"+combat/dispute {blow}=Wrong again.")


def test_the_requests_page_links_the_log_and_settles_it(blow, dom, staff):
    dom(f"+combat/dispute {blow}=Wrong.")
    browser = Client()
    browser.force_login(staff.account)
    page = browser.get("/requests/1/").content.decode()
    assert 'href="/fights/1/"' in page
    assert "Approving this undoes, for Dom: 4 lethal." in page
    with committed():
        browser.post("/requests/1/", {"do": "approve"})
    assert dom.body.wounds == 0


def test_denying_lets_it_stand(blow, dom, staff):
    dom(f"+combat/dispute {blow}=Wrong.")
    staff("+feedback/deny 1=It stands.")
    assert dom.body.lethal == 4


def test_one_of_two_blows_in_a_round_is_given_back_alone(game, mara, staff):
    teo, kit = game.player("Teo", template="brawler"), game.player("Kit", template="mortal")
    staff("+stat kit/stamina=10")
    mara("+combat/attack kit")
    teo("+combat/attack kit")
    first, _ = records(kit("+combat/pass"))
    assert kit.body.lethal == 4  # the LOW of each
    kit(f"+combat/dispute {first}=Wrong.")
    staff("+feedback/approve 1")
    assert kit.body.lethal == 2


def test_blood_that_healed_the_wound_comes_back(vampire, staff):
    (wound,) = records(staff("+hurt iris=2A"))
    vampire("+blood/daybreak")
    assert (vampire.body.aggravated, vampire.body.blood) == (1, 6)
    vampire(f"+combat/dispute {wound}=There was no fire.")
    staff("+feedback/approve 1")
    assert (vampire.body.aggravated, vampire.body.blood) == (0, 9)


def test_torpor_and_spilt_blood_are_undone(vampire, staff):
    vampire("+blood/expend 8")
    (wound,) = records(staff("+hurt iris=10"))
    assert vampire.body.torpor
    vampire(f"+combat/dispute {wound}=A typo.")
    staff("+feedback/approve 1")
    assert (vampire.body.wounds, vampire.body.blood, vampire.body.torpor) == (0, 2, False)


@pytest.mark.parametrize("way", ["the fight ends", "they leave", "the storyteller goes"])
def test_a_dispute_that_nobody_ruled_on_can_be_taken_to_staff(teller, mara, dom, staff, way):
    teller("+judge/start"), mara("+combat/join"), dom("+combat/join")
    mara("+combat/attack dom"), dom("+combat/attack mara")
    (number,) = records(teller("+judge/resolve"))
    dom(f"+combat/dispute {number}=Wrong.")
    assert "Dispute" not in staff("+feedback/list")
    if way == "the fight ends":
        teller("+judge/end")
    elif way == "they leave":
        dom("+combat/leave")
    else:
        with committed():
            teller.character.delete()
    assert f"To ask staff: +combat/dispute {number}=" in flat(dom.everything)
    dom(f"+combat/dispute {number}=Wrong.")
    assert f"Dispute of #{number}" in staff("+feedback/list")
