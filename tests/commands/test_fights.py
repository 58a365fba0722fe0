from lamush import models
from tests.mush import committed, flat, records


def test_an_attack_opens_a_fight_and_harms_nobody_until_it_is_answered(mara, dom):
    dom.read()
    mara("+combat/attack dom")
    prompt = flat(dom.read())
    assert "+combat/attack Mara" in prompt
    assert "/evade" in prompt
    assert dom.body.wounds == 0
    assert "Dom is Wounded" in dom("+combat/attack mara")


def test_the_attacker_can_be_the_one_hurt(mara, dom):
    dom("+combat/attack mara")
    mara("+combat/attack dom")
    assert (mara.body.wounds, dom.body.wounds) == (0, 4)


def test_a_round_is_one_command_each(mara, dom):
    mara("+combat/attack dom")
    dom("+combat/attack mara")
    assert not records(mara("+combat/again"))
    assert "Dom is Incapacitated" in dom("+combat/again")


def test_a_knockout_does_not_end_the_fight_but_a_pass_does(mara, dom):
    dom("+hurt 6")
    mara("+combat/attack dom")
    dom("+combat/evade")
    assert "+combat/pass ends the fight" in flat(mara.read())
    assert "fight is over" in mara("+combat/pass")
    assert (mara.sheet.fight_id, dom.sheet.fight_id) == (None, None)


def test_a_winning_evade_escapes_and_ends_a_duel(mara, dom):
    dom("+combat/attack mara")
    assert "fight is over" in mara("+combat/evade")


def test_a_fight_ends_when_everyone_has_yielded(mara, dom):
    mara("+combat/attack dom")
    dom("+combat/yield")
    assert "fight is over" in mara("+combat/yield")
    assert dom.body.wounds == 0


def test_withdrawing_frees_someone_who_never_answered(mara, dom):
    mara("+combat/attack dom")
    assert "fight is over" in mara("+combat/withdraw")


def test_changing_target_frees_the_first(mara, dom, iris):
    mara("+combat/attack dom")
    mara("+combat/attack iris")
    assert dom.sheet.fight_id is None
    assert iris.sheet.fight_id == mara.sheet.fight_id


def test_attacking_someone_in_a_fight_joins_it(mara, dom, iris):
    mara("+combat/attack dom")
    iris("+combat/attack dom")
    assert models.Fight.objects.count() == 1
    assert iris.sheet.fight_id == dom.sheet.fight_id


def test_a_character_is_in_one_fight_at_most(game, mara, dom, iris, refused):
    teo = game.player("Teo")
    mara("+combat/attack dom")
    iris("+combat/attack teo")
    assert "another fight" in refused(teo, "+combat/attack dom")


def test_two_fights_in_one_room_are_told_apart(game, mara, dom, iris):
    teo, ash = game.players("Teo", "Ash", template="mortal")
    mara("+combat/attack dom")
    iris("+combat/attack teo")
    assert "-- Alley, round 1 --" in dom("+combat/evade")
    assert "-- Alley (2), round 1 --" in teo("+combat/evade")
    ash("+combat/join alley (2)")
    assert ash.sheet.fight_id == iris.sheet.fight_id


def test_leaving_is_free_unless_under_attack(mara, dom, iris, refused):
    mara("+combat/attack dom")
    iris("+combat/join")
    assert "walks out" not in iris("+combat/leave")
    iris("+combat/join")
    assert "walks out" in dom("+combat/leave")
    assert "may fight only" in refused(dom, "+combat/join")
    assert "may fight only" in refused(dom, "+combat/attack mara")


def test_a_silent_fighter_is_dropped_unharmed(game, mara, dom, refused):
    mara("+combat/attack dom")
    assert "not waiting for Mara" in refused(dom, "+combat/drop mara")
    mara("+combat/nudge dom")
    game.wait(minutes=10)
    assert "Mara drops Dom" in mara("+combat/drop dom")
    assert (dom.sheet.fight_id, dom.body.wounds) == (None, 0)


def test_a_claim_counts_if_it_is_accepted(mara, iris):
    mara("+combat/attack iris, claim the high ground")
    iris("+combat/attack mara")
    assert iris.body.wounds


def test_with_no_storyteller_an_objection_makes_a_claim_lapse(mara, iris):
    mara("+combat/attack iris, claim the high ground")
    assert "lapses" in iris("+combat/object")
    assert "Tie" in iris("+combat/attack mara")


def test_being_moved_out_of_the_room_is_leaving_the_fight(game, mara, dom):
    mara("+combat/attack dom")
    with committed():
        dom.character.move_to(game.new_room("Street"))
    assert "Dom walks out" in mara.read()
    assert dom.sheet.fight_id is None


def test_a_fight_keeps_the_rules_it_began_with(game, mara, dom):
    mara("+combat/attack dom")
    game.rules("[la]\nbrawl_modifier = 0")
    assert "Brawl 6 8" in flat(mara("+combat"))
    mara("+combat/withdraw")
    assert "Brawl 6 6" in flat(mara("+combat"))


def test_a_game_can_default_to_revised(game, mara, dom, refused):
    game.rules('ruleset = "revised"')
    assert "Initiative" in mara("+combat/declare punch dom")
    assert "Pool" in dom("+combat")
    assert "belongs to the LA rules" in refused(dom, "+combat/celerity mara")
    dom("+combat/pass")
    assert "Mara punches" in dom.everything


def test_a_spar_answers_by_itself_in_private_and_leaves_nothing(iris, dom):
    before = iris.sheet.fighter
    dom.read()
    iris("+combat/spar swordsman")
    iris("+blood/pump str=1")
    iris("wield knife")
    assert records(iris("+combat/attack sword, willpower"))
    iris("+hurt 1")
    iris("+combat/leave")
    assert iris.sheet.fighter == before
    assert not dom.read()
    assert models.Sheet.objects.count() == 2


def test_a_real_attack_ends_a_spar_from_either_side(mara, dom):
    mara("+combat/spar")
    dom("+combat/spar/revised")
    dom.read()
    assert "spar is over" in mara("+combat/attack dom")
    assert "spar is over" in dom.read()
    assert models.Fight.objects.filter(over=False).count() == 1


def test_a_spar_cannot_reach_the_real_game(iris, dom, refused):
    dom("+hurt 7")
    iris("+combat/spar")
    assert "sparring" in refused(iris, "+stake dom")
    assert "sparring" in refused(iris, "+blood/give dom")


def test_the_log_is_for_those_who_were_in_it_and_for_staff(mara, dom, iris, staff):
    mara("+combat/attack dom")
    played = records(dom("+combat/pass"))
    fight = mara.sheet.fight_id
    mara("+combat/leave")
    assert records(dom("+combat/log")) == played
    assert records(staff(f"+combat/log {fight}")) == played
    assert iris(f"+combat/log {fight}") == iris("+combat/log 99").replace("99", str(fight))


def test_a_long_log_comes_in_pages_that_lose_nothing(mara, iris):
    played = []
    for _ in range(20):
        mara("+combat/attack iris")
        played += records(iris("+combat/attack mara"))
    first = mara("+combat/log")
    assert "page 1 of 2" in first
    assert records(first) + records(mara("+combat/log =2")) == played
