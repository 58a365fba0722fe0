"""Who may do what. Every permission is a row here, and the manual's table is made from them.

A player can always stop, but a character is bound: no command may be a better way out of a fight
than the rules are. So what the dice did stays done, whatever is gained has a source, power over a
character comes from its player's joining or from staff, and an act of discretion needs the
agreement of those whom it could harm.
"""

from lamush.services.permissions.clauses import Clause, Decision, Row, allow, ask, deny, hold, row
from lamush.services.permissions.facts import Fact as F
from lamush.services.permissions.facts import Facts, Group

_FAIR_STAFF = allow(F.STAFF, ~F.INTERESTED)
_FAIR_STORYTELLER = ask(Group.UNJOINED, F.RUNS, ~F.INTERESTED)
_DISCRETION = (allow(F.SPAR), _FAIR_STAFF, _FAIR_STORYTELLER, ask(Group.HARMED))
_HELP = (allow(~F.FIGHTING), allow(F.SPAR), _FAIR_STAFF, _FAIR_STORYTELLER, ask("refereed"))
"""For help from outside the rules, which in a fight is at its opponents' cost."""

_IN_CHARGE = (
    deny(
        "You have no power over {who}: you neither play them nor run a fight that they are in.",
        *(~F.OWN, ~F.STAFF, ~F.RUNS),
        advice="To ask staff, use +feedback.",
    ),
    deny(
        "{who} has not joined your fight, so you have no power over them.",
        *(~F.OWN, ~F.STAFF, ~F.JOINED),
        advice="Ask them to +combat/join.",
    ),
)
_STAFF_SET_TRAITS = "Only staff can set those traits."
_ASK_STAFF = "Ask them with +feedback."
_UNLOCKED = (
    deny(_STAFF_SET_TRAITS, ~F.OWN, ~F.STAFF, advice=_ASK_STAFF),
    deny(_STAFF_SET_TRAITS, F.LASTING, ~F.PLAYERS_SET_STATS, ~F.STAFF, advice=_ASK_STAFF),
    deny(
        "That sheet is approved, so only staff can change it.",
        *(F.LASTING, F.APPROVED, ~F.STAFF),
        advice="Ask with +feedback.",
    ),
)
_SETTLED = deny(
    "{who} is in the aftermath of a fight for another {wait}, and that has to wait until then.",
    *(F.AFTERMATH, ~F.STAFF),
)
_HOW_WOUNDS_MEND = (
    "They mend by blood (+blood/heal), by time, by their dealer's +combat/forgive, "
    "by a storyteller in the fight where they came, or by staff."
)
_ONCE_A_DAY = deny(
    "That works once a game day, and the next for {who} is in {wait}.",
    *(~F.DAY_PASSED, ~F.OWN_SCORE, ~F.STAFF),
)
_PATIENT = (
    deny("Give them fair warning first: +combat/nudge {who}", ~F.NUDGED),
    deny("{who} has another {wait} to answer in.", ~F.OVERDUE),
)
_HELD_STILL = "A power holds your body still."
_END_THE_POWER = "+power names it, and +power/off ends one of your own."
_UNHINDERED = (
    deny(
        "You are helpless, and can't do that until you are freed or back on your feet.", F.HELPLESS
    ),
    deny(_HELD_STILL, F.STILL, advice=_END_THE_POWER),
    deny(
        "You are in a grapple.",
        F.GRAPPLED,
        advice="Break it with +combat/escape, or +combat/leave.",
    ),
)
_JUDGING = (
    allow(F.RUNS),
    allow(F.STAFF),
    deny(
        "Only this fight's storyteller can do that.",
        F.JUDGED,
        advice="Ask them, or +combat/dispute.",
    ),
)
_NO_STORYTELLER = deny(
    "This fight has no storyteller.", advice="To become one, offer to: +judge/takeover"
)


def _staff_only(about: str) -> Row:
    refusal = f"Only staff can {about[0].lower()}{about[1:]}."
    return row(about, allow(F.STAFF), deny(refusal, advice=_ASK_STAFF))


POLICY: dict[str, Row] = {
    # Sheets
    "read_sheet": row(
        "Read a sheet",
        allow(F.OWN),
        allow(F.STAFF),
        deny("{who}'s sheet is private.", advice="They can show you with +combat/show or +prove."),
    ),
    "edit_sheet": row("Set traits", *_UNLOCKED, _SETTLED, *_HELP),
    "make_retainer": row(
        "Make a retainer for a sheet",
        *_UNLOCKED,
        _SETTLED,
        deny("Nobody finds a new retainer while lying helpless.", F.FIGHTING, F.HELPLESS, ~F.STAFF),
        allow(),
    ),
    "spend": row(
        "Spend a sheet's blood or Willpower",
        allow(F.OWN),
        _FAIR_STAFF,
        ask(Group.SUBJECT, F.STAFF),
        deny("{who}'s blood and Willpower are private, and only their player spends them."),
    ),
    "wear": row("Put on armour, or arm an NPC", *_HELP),
    # Bodies
    "command": row(
        "Hurt, burn, enrage, restrain, skip, chase, roll for or declare for someone",
        *_IN_CHARGE,
        allow(~F.INTERESTED),
        ask(Group.SUBJECT),
    ),
    "expose": row(
        "Put someone in sunlight, which shows what they are",
        *_IN_CHARGE,
        _FAIR_STAFF,
        ask(Group.SUBJECT),
    ),
    "read_wounds": row("Learn which kinds of wound someone has", *_IN_CHARGE, allow()),
    "heal": row(
        "Take wounds off",
        *_IN_CHARGE,
        deny(
            "{who} is in the aftermath of a fight for another {wait}, and the wounds stand.",
            *(F.AFTERMATH, ~F.SELF_TYPED, ~F.FROM_THIS_FIGHT, ~F.STAFF),
            advice=_HOW_WOUNDS_MEND,
        ),
        deny(
            "{who}'s wounds stand.",
            *(~F.OWN_SCORE, ~F.SELF_TYPED, ~F.FROM_THIS_FIGHT, ~F.STAFF),
            advice=_HOW_WOUNDS_MEND,
        ),
        *_HELP,
    ),
    "wake": row(
        "End torpor with no blood",
        allow(F.STAFF),
        allow(F.OWN_SCORE),
        allow(F.FROM_THIS_FIGHT),
        deny("Torpor ends only by a vampire's blood, or by staff."),
    ),
    "forgive": row("Take back the wounds that you dealt", allow(~F.FIGHTING), *_DISCRETION),
    "calm": row(
        "End or change a frenzy",
        *_IN_CHARGE,
        deny(
            "{who}'s frenzy has to run its course.",
            *(F.IMPOSED, ~F.OWN_SCORE, ~F.STAFF),
            advice="+frenzy/control buys a round of control.",
        ),
        *_HELP,
    ),
    "step_out": row("Type a wound that skips your turn, or rise from one after play", *_HELP),
    "daybreak": row("Let a day pass", *_IN_CHARGE, _SETTLED, _ONCE_A_DAY, *_HELP),
    "hunt": row(
        "Hunt",
        deny("Only {who}'s player hunts for them.", ~F.OWN),
        deny("Nobody hunts in the middle of a fight.", F.FIGHTING),
        _SETTLED,
        _ONCE_A_DAY,
        allow(),
    ),
    "feed_on_npc": row(
        "Feed on a storyteller's NPC outside a fight, in place of the day's hunt",
        allow(F.OWN_SCORE),
        deny(
            "That NPC is yours or your alt's, so its blood would do {who} no good.",
            F.INTERESTED,
            advice="Try +blood/hunt.",
        ),
        _SETTLED,
        deny(
            "{who} has hunted or fed in full tonight, and can again in {wait}.",
            *(~F.DAY_PASSED, ~F.STAFF),
        ),
        allow(),
    ),
    "award_willpower": row(
        "Award Willpower",
        allow(F.OWN, ~F.LASTING, ~F.FIGHTING),
        deny(
            "Only staff can award Willpower, or a storyteller to someone in their scene.",
            *(~F.STAFF, ~F.TELLS_SCENE),
            advice="+scene/start opens one.",
        ),
        deny(
            "You can't award Willpower to a character of your own, or where one has fought.",
            *(~F.STAFF, F.HAS_A_STAKE),
            advice=_ASK_STAFF,
        ),
        deny("A storyteller awards one point at a time.", ~F.STAFF, ~F.ONE_POINT),
        deny(
            "{who} has been awarded Willpower today, and can be again in {wait}.",
            *(~F.STAFF, ~F.DAY_PASSED),
        ),
        *_HELP,
    ),
    "award": row(
        "Award blood",
        deny(
            "Only staff can award blood, or a storyteller in their own fight.",
            *(~F.STAFF, ~F.RUNS),
            advice="Try +blood/hunt.",
        ),
        *_IN_CHARGE,
        *_DISCRETION,
    ),
    "make_blood": row(
        "Award more blood than the fight has cost",
        allow(F.STAFF),
        allow(F.OWN_SCORE),
        deny("A storyteller gives back only what was lost in the fight."),
    ),
    "lay_hands": row(
        "Stake someone, pass blood, or use a power on them outside a fight",
        allow(F.HELPLESS, ~F.PRACTICE),
        ask(Group.SUBJECT),
    ),
    "deal_with_fallen": row(
        "Stake, unstake, feed, feed on, carry or use a power on the fallen",
        deny(
            "You conceded that fight, and have no part in what becomes of {who} for {wait}.",
            *(F.HELPLESS, F.CONCEDED),
        ),
        allow(),
    ),
    "narrate": row(
        "Stake, unstake or aid a fighter without spending a round",
        _FAIR_STAFF,
        allow(F.RUNS, ~F.INTERESTED, F.JOINED),
        deny("In a fight, that is a round's action."),
    ),
    # The room
    "delete": row(
        "Delete a character of your own, in the bundled game",
        allow(F.STAFF),
        deny("{who} is in a fight, and can't be deleted.", F.FIGHTING),
        deny("{who} has just been in a fight, and can't be deleted yet.", F.AFTERMATH),
        deny(
            "Only staff can delete an approved character.", F.APPROVED, advice="Ask with +feedback."
        ),
        allow(),
    ),
    "handle": row("Get, give or drop", *_UNHINDERED, allow()),
    "walk": row(
        "Use an exit",
        *_UNHINDERED,
        deny(
            "You are under attack, and can't just walk away.",
            F.PURSUED,
            advice="Get clear with +combat/evade, or concede and walk out with +combat/leave.",
        ),
        allow(),
    ),
    # Fights
    "fight_here": row(
        "Begin a fight in a room, or move one there",
        allow(F.PLACE_ALLOWED),
        deny("This game allows no fights in that place."),
    ),
    "fight_at_all": row(
        "Be in any fight but a spar",
        deny("This game does not let {who} fight now.", ~F.ALLOWED),
        deny("{who} can't fight until staff map their kind in LAMUSH_STAT_VALUES.", F.UNKNOWN_KIND),
        allow(),
    ),
    "control_npc": row(
        "Give orders to an NPC of the host game's",
        allow(F.CONTROLS),
        deny("You don't control {who}."),
    ),
    "enter": row(
        "Enter a fight, or attack",
        deny(
            "{who} walked out of this quarrel. Of those in it, they may fight only someone who "
            "has attacked them since.",
            F.BARRED,
        ),
        ask("refereed", F.GAINED),
        allow(),
    ),
    "attack": row(
        "Be attacked, or drawn into a fight",
        allow(F.HELPLESS),
        deny("{who} walked out of this quarrel, and can't be brought back into it.", F.BARRED),
        deny("The fight is paused, so nobody can be drawn into it.", F.PAUSED, ~F.FIGHTING),
        ask(Group.SUBJECT, F.GOT_AWAY),
        allow(),
    ),
    "meet_npc": row(
        "Attack a storyteller's NPC, or be attacked by one",
        allow(F.JOINED),
        allow(F.BY_STAFF),
        allow(F.OWN, F.RUNS),
        allow(~F.JUDGED),
        hold(),
    ),
    "send_rescuer": row(
        "Have a storyteller's NPC help the fallen, while your own character is helpless",
        allow(F.STAFF),
        allow(F.SPAR),
        allow(F.OWN_SCORE, ~F.FIGHTING),
        deny(
            "Your own character is helpless, so your NPCs can't come to {who}'s rescue.",
            advice="Someone else here can, or ask staff with +feedback.",
        ),
    ),
    "choose_rules": row(
        "Draw someone into a fight under the game's other ruleset",
        allow(F.HELPLESS),
        allow(F.BY_STAFF),
        ask(Group.HARMED),
    ),
    "bring_into_hazard": row(
        "Draw someone who has not joined into a storyteller's hazard",
        allow(F.BY_STAFF),
        ask(Group.HARMED),
    ),
    "practise_on": row(
        "Attack a bound sheet with a practice one, or help it in a fight", ask(Group.HARMED)
    ),
    "pause": row(
        "Pause a fight",
        allow(F.SPAR),
        _FAIR_STAFF,
        _FAIR_STORYTELLER,
        deny("Only those in a fight can pause it.", ~F.PLAYS, ~F.RUNS),
        ask("refereed"),
    ),
    "resume": row(
        "Resume a paused fight",
        _FAIR_STAFF,
        allow(F.RUNS, ~F.INTERESTED),
        deny("Only those in a fight can resume it.", ~F.PLAYS, ~F.RUNS),
        deny(
            "Not everyone is back. The fight can go on without them in {wait}.",
            *(~F.ALL_CONNECTED, ~F.OVERDUE),
        ),
        allow(),
    ),
    "drop": row(
        "Drop a silent fighter",
        _FAIR_STAFF,
        allow(F.RUNS, ~F.INTERESTED, F.JOINED),
        deny("Only those in a fight can drop someone from it.", ~F.PLAYS, ~F.RUNS),
        deny(
            "The fight is paused, so it is waiting for nobody.",
            F.PAUSED,
            advice="You may +combat/leave.",
        ),
        deny(
            "{who} is the storyteller's, and the storyteller is here.",
            *(~F.LASTING, F.JUDGE_HERE, ~F.JUDGE_INTERESTED, F.SUBMITS),
        ),
        deny("The fight is waiting for you too. Give your own answer first.", F.OWES),
        *_PATIENT,
        allow(),
    ),
    "drop_storyteller": row(
        "Go on without a storyteller who keeps the fight waiting",
        allow(F.RUNS),
        deny("Only those in a fight can drop someone from it.", ~F.PLAYS),
        deny(
            "You joined this fight, so its pace is the storyteller's.",
            *(F.SUBMITS, ~F.JUDGE_INTERESTED),
            advice="If they have gone, +judge/takeover offers to run it.",
        ),
        *_PATIENT,
        allow(),
    ),
    # Storytelling
    "run_fight": row(
        "Open a fight, or be given one",
        allow(F.MAY_TELL),
        deny("This game does not let {who} run fights. Ask staff."),
    ),
    "take_over": row(
        "Take over a fight",
        allow(F.STAFF),
        deny(
            "This fight's storyteller is here.",
            F.JUDGE_HERE,
            advice="They can +judge/handover to you.",
        ),
        ask(Group.HARMED),
    ),
    "lead_fight": row(
        "Go through an exit with your fight",
        deny("Your own character is helpless, and can't go with the fight.", F.HELPLESS, ~F.STAFF),
        deny(_HELD_STILL, F.STILL, ~F.STAFF, advice=_END_THE_POWER),
        allow(),
    ),
    "inherit": row(
        "Heal, rule on or undo what came before you took over",
        _FAIR_STAFF,
        allow(F.JUDGED, ~F.INTERESTED),
        deny("That was before you took over."),
    ),
    "judge": row("Use +judge", *_JUDGING, _NO_STORYTELLER),
    "propose_ruling": row(
        "Use +judge/mod, /rule or /undo", *_JUDGING, allow(F.PLAYS), _NO_STORYTELLER
    ),
    "discretion": row(
        "Modify, rule, undo, allow a claim, free, hand over, move, end, add or remove NPCs",
        *_DISCRETION,
    ),
    "hold_for_ruling": row(
        "Hold a fight with a dispute, which otherwise goes to staff",
        allow(F.JUDGED, ~F.JUDGE_INTERESTED, F.PLAYS),
        deny("Nobody here could rule on it fairly."),
    ),
    # Logs
    "end_scene": row(
        "End a scene's log, or keep it open",
        allow(F.IN_SCENE),
        allow(F.STAFF),
        deny(
            "Only those who have played in this scene can do that.",
            advice="+scene/out keeps you out.",
        ),
    ),
    "strike_pose": row(
        "Erase a pose",
        allow(F.OWN),
        allow(F.STAFF),
        deny("That pose is not yours.", advice="Ask its writer, or staff with +feedback."),
    ),
    "share_scene": row(
        "Agree to make a scene's log public",
        allow(F.IN_SCENE),
        allow(F.STAFF, F.PLAYER_GONE),
        deny("Only those with a part in a scene can share it. Ask them."),
    ),
    "unshare_scene": row(
        "Make a scene's log private again",
        allow(F.IN_SCENE),
        allow(F.STAFF),
        deny("Only those whom a log names can take it back. Ask them, or staff."),
    ),
    "keep_saved": row(
        "Replace, share or forget a saved NPC or encounter",
        allow(F.STAFF, F.PUBLISHED),
        deny("That is published, so only staff can change it. Use another name.", F.PUBLISHED),
        allow(F.OWN),
        deny("That is not yours. Load it and save a copy of your own."),
    ),
    "forecast": row("Use players' sheets in a forecast", ask(Group.HARMED)),
    # Staff
    "publish": _staff_only("Publish a saved NPC or encounter for everybody"),
    "read_everything": _staff_only("Read what you did not witness, and others' secrets"),
    "manage_scenes": _staff_only("Name any scene by its number, or answer for its deleted players"),
    "approve_sheet": _staff_only("Approve a sheet"),
    "hold_sheets": _staff_only("Hold imported sheets for characters who are yet to be made"),
    "see_conduct": _staff_only("See how often someone has walked out or been dropped"),
    "reach_anyone": _staff_only("Name someone who is not here"),
    "decide_death": _staff_only("Make a death final"),
    "manage_fights": _staff_only("List every fight, or act on one by its number"),
    "be_assigned": row(
        "Be assigned a request",
        allow(F.APPROVER),
        deny("{who} can't decide requests, so it can't be theirs."),
    ),
    "decide_requests": row(
        "Decide requests, and grant gear",
        allow(F.APPROVER),
        deny("Only staff can do that.", advice="Your own requests are under +feedback."),
    ),
}


def decide(action: str, facts: Facts) -> Decision:
    """Allow an action, deny it with a reason, or say whom to ask."""
    clauses: tuple[Clause, ...] = POLICY[action].clauses
    return next(clause for clause in clauses if clause.applies(facts)).decision(facts)
