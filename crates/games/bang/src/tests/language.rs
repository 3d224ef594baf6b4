//! What users' sets can do that the classic set does not.

use turnback_core::{Action, Seat, Timeline, reduce};

use super::{card, holds, load, position};
use crate::Bang;

#[test]
fn a_card_that_is_replaced_keeps_its_copies() {
    let set = r#"Set(cards: [Card(name: "stagecoach", effects: [Play(do: [Draw(Me, 4)])])])"#;
    holds(set, "Ann hand: Stagecoach 9S; Ann plays Stagecoach; expect Ann hand: 4 cards");
    assert_eq!(load(set).unwrap().catalog().legend.cards.len(), 80);
}

#[test]
fn what_is_removed_is_never_dealt_but_may_still_be_named() {
    let setup = load(r#"Set(remove: ["Missed!", "Willy the Kid", "Hand limit"])"#).unwrap();
    let catalog = setup.catalog();
    assert_eq!((catalog.legend.cards.len(), catalog.characters.len()), (68, 15));
    holds(
        r#"Set(remove: ["Hand limit"])"#,
        "Ann life: 1; Ann hand: Beer, Beer; Ann passes; expect turn: Bob",
    );
}

#[test]
fn a_house_rule_changes_the_mechanics_for_everyone() {
    let set = r#"Set(values: {"BANG! limit": 2}, rules: [Rule(name: "Plenty", effects: [Change(value: DrawCount, by: 1)])])"#;
    holds(
        set,
        "Ann hand: BANG!, BANG!, BANG!; Ann plays BANG! at Bob; all pass; Ann plays BANG! at Bob; all pass;
         refuse Ann plays BANG! at Bob: limit; Ann passes; expect Bob hand: 3 cards",
    );
}

#[test]
fn a_change_can_reach_others_and_holds_only_under_its_condition() {
    let set = card(
        "colour: Blue, effects: [Change(value: Reach, who: Others, by: 2, if: Below(Life(Them), Life(Me)))]",
    );
    holds(
        &set,
        "Ann table: New; Ann life: 4; Bob life: 3; expect Bob reach: 3; expect Cat reach: 1; expect Ann reach: 1",
    );
}

#[test]
fn every_harm_can_be_sent_back_to_its_source() {
    for harm in ["Damage(Source, 1)", "LoseLife(Source, 1)", "Shoot(Source)"] {
        holds(
            &card(&format!("colour: Blue, effects: [When(event: LosesLife, by: Others, do: [{harm}])]")),
            "Ann hand: BANG!; Ann life: 4; Bob life: 4; Bob table: New; Ann plays BANG! at Bob; all pass;
             expect Ann life: 3; expect Bob life: 3",
        );
    }
}

#[test]
fn values_that_read_each_other_still_come_to_a_number() {
    let set = card("colour: Blue, effects: [Change(value: Reach, by: Value(Me, Reach))]");
    holds(&set, "Ann table: New; expect Ann reach: 3");
}

#[test]
fn formulas_do_arithmetic_without_overflow() {
    for (formula, cards) in [
        ("Minus(Times(2, Plus(1, 2)), Min(Life(Me), 4))", 2),
        ("Max(-3, CountOf(Wounded))", 1),
        ("Times(Unlimited, -1000000)", 0),
    ] {
        let set = card(&format!("effects: [Play(do: [Draw(Me, {formula})])]"));
        holds(
            &set,
            &format!("Bob life: 1; Ann hand: New; Ann plays New; expect Ann hand: {cards} cards"),
        );
    }
}

#[test]
fn a_reaction_hears_plays_misses_healing_and_the_end_of_a_turn() {
    for (trigger, moves) in [
        ("Plays, who: Others, with: All([Brown, Black])", "Ann plays BANG! at Cat"),
        ("IsMissed, who: Others", "Ann plays BANG! at Dan; Dan plays Missed!"),
        ("GainsLife, who: Everyone, by: Others", "Ann plays Beer"),
        ("TurnEnds, who: Next(Role(\"Sheriff\"))", "Ann passes"),
    ] {
        let set = card(&format!(
            "colour: Blue, effects: [When(event: {trigger}, do: [Move(Top(Deck, 1), Aside(Me))])]"
        ));
        holds(
            &set,
            &format!("Ann life: 4; Ann table: Winchester; Ann hand: BANG! 2C, Beer; Dan hand: Missed!; Cat table: New;
                      expect Cat aside: empty; {moves}; expect Cat aside: 1 card"),
        );
    }
}

#[test]
fn a_shot_can_be_made_to_hurt_more() {
    let set = card(
        "colour: Blue, effects: [When(event: IsShot, who: Others, by: Me, do: [AddDamage(1)])]",
    );
    holds(
        &set,
        "Ann table: New; Ann hand: BANG!; Ann plays BANG! at Bob; Bob passes; expect Bob life: 2",
    );
}

#[test]
fn another_player_can_be_given_a_choice_whose_options_have_conditions() {
    let set = card(
        r#"effects: [Play(target: Others, do: [Choose(who: Them, ask: "Well?", options: [
            Choice(label: "Pay", if: Not(Empty(Hand(Them))), do: [Discard(Random(Hand(Them)))]),
            Choice(label: "Bleed", do: [IfElse(Is(Them, Wounded), [Damage(Them, 1)], [Damage(Them, 2)])]),
        ])])]"#,
    );
    holds(
        &set,
        "Ann hand: New, New; Bob hand: Beer; Ann plays New at Bob; Bob chooses pay; expect Bob hand: empty;
         Ann plays New at Bob; expect options: chooses Bleed; Bob chooses Bleed; expect Bob life: 2",
    );
}

#[test]
fn an_ability_can_be_limited_for_each_turn() {
    let set = card("colour: Blue, effects: [Use(limit: PerTurn(2), do: [Draw(Me, 1)])]");
    holds(
        &set,
        "Ann table: New; Ann uses New; Ann uses New; refuse Ann uses New: limit; expect Ann hand: 2 cards",
    );
}

#[test]
fn a_pick_that_hangs_on_a_hand_is_asked_even_of_someone_with_no_such_card() {
    let set = card(
        "effects: [Play(target: Others, do: [Discard(Pick(by: Them, from: [Hand(Them)], like: Blue))])]",
    );
    holds(
        &set,
        "Ann hand: New, New; Bob hand: Beer, Scope; Ann plays New at Bob; expect options: picks Scope; Bob picks Scope;
         Ann plays New at Bob; expect asked: Bob; expect options: passes",
    );
}

#[test]
fn resolution_is_depth_first() {
    // The thief's reaction to the first wound is over before the second wound is dealt.
    let set = r#"Set(cards: [
        Card(name: "New", copies: "2S", effects: [Play(target: Others, do: [Damage(Them, 1), Damage(Them, CardsIn(Hand(Them)))])]),
        Card(name: "Thief", copies: "2S", colour: Blue, effects: [When(event: LosesLife, do: [Discard(Every([Hand(Me)]))])]),
    ])"#;
    holds(
        set,
        "Ann hand: New; Bob hand: Beer, Beer; Bob table: Thief; Ann plays New at Bob; expect Bob life: 3",
    );
}

#[test]
fn a_set_can_bring_its_own_roles_and_way_to_win() {
    let set = r#"Set(modes: [Mode(
        name: "Hoard", roles: [Role(name: "Miser")], deals: [["Miser", "Miser", "Miser", "Miser"]],
        endings: [Ending(if: Above(CardsIn(Hand(Current)), 2), winners: Current)],
    )])"#;
    holds(
        set,
        "Ann hand: Wells Fargo; expect Bob role: Miser; Ann plays Wells Fargo; expect winners: Ann",
    );
}

#[test]
fn effects_that_never_stop_end_the_match_and_are_named() {
    let echo = |name: &str, trigger: &str, step: &str| {
        format!(
            r#"Card(name: "{name}", copies: "2S", colour: Blue, effects: [When(event: {trigger}, do: [{step}])])"#
        )
    };
    let spark = r#"Card(name: "Spark", copies: "2S", effects: [Play(do: [LoseLife(Me, 1)])])"#;
    let watch = r#"Card(name: "Ping", copies: "2S", colour: Blue, effects: [Whenever(if: Is(Me, Wounded), do: [])])"#;
    for (ping, pong, named) in [
        (
            echo("Ping", "LosesLife", "Heal(Me, 1)"),
            echo("Pong", "GainsLife", "LoseLife(Me, 1)"),
            "`Ping` and `Pong`",
        ),
        (echo("Ping", "LosesLife", "Loop([])"), echo("Pong", "Plays", ""), "`Ping`"),
        (
            echo("Ping", "LosesLife", "Afterwards([Heal(Me, 1), LoseLife(Me, 1)])"),
            echo("Pong", "Plays", ""),
            "`Ping`",
        ),
        (watch.to_owned(), echo("Pong", "Plays", ""), "`Ping`"),
    ] {
        let (setup, state) = position(
            &format!("Set(cards: [{ping}, {pong}, {spark}])"),
            "Ann table: Ping, Pong; Ann hand: Spark",
        );
        let action = Action::Play(Seat(0), state.offered(Seat(0)).next().unwrap());
        let message = format!("the effects of {named} go on for ever");
        assert_eq!(reduce(&state, &action).unwrap().output.crash.as_ref(), Some(&message));

        let mut timeline = Timeline::<Bang>::new(setup, 0).unwrap();
        timeline.append(action).unwrap();
        assert_eq!(timeline.position().crash.as_deref(), Some(&*message));
    }
}

#[test]
fn turns_that_never_ask_anyone_anything_are_refused_at_the_start() {
    let setup = load(
        r#"Set(rules: [Rule(name: "Sleep", effects: [When(event: TurnStarts, do: [EndTurn])])])"#,
    );
    let problem = Timeline::<Bang>::new(setup.unwrap(), 0).err().unwrap();
    assert!(problem.cause().ends_with("the effects of `Sleep` go on for ever"), "{problem}");
}

#[test]
fn a_rule_of_a_mode_can_be_removed_or_replaced() {
    let lines = "Ann hand: BANG!; Bob life: 1; Ann plays BANG! on Bob; all pass; expect Ann hand:";
    holds(r#"Set(remove: ["Reward"])"#, &format!("{lines} empty"));
    let smaller = r#"Set(rules: [Rule(name: "Reward", effects: [
        When(event: Eliminated, who: Others, by: Me, do: [Draw(Me, 1)])])])"#;
    holds(smaller, &format!("{lines} 1 card"));
}

#[test]
fn a_player_who_is_out_is_not_asked_for_the_others() {
    let set = card(
        r#"effects: [Play(do: [Choose(who: Others, ask: "?", options: [Choice(label: "A")])])]"#,
    );
    holds(&set, "Bob life: out; Ann hand: New; Ann plays New; expect asked: Cat");
}

#[test]
fn aiming_at_ones_own_hand_shows_nobody_the_card() {
    let set = card("effects: [Play(pick: [Hand(Me)], do: [Move(Those, Deck)])]");
    let (_, state) = position(&set, "Ann hand: New, Beer");
    let play = Action::Play(Seat(0), state.offered(Seat(0)).next().unwrap());
    let told = reduce(&state, &play).unwrap().output.events;
    let aim = |seat| match told
        .iter()
        .find_map(|it| it.heard_by(turnback_core::Viewer::Seat(Seat(seat))))
        .unwrap()
        .what
    {
        crate::Happened::Acted { aim, .. } => aim,
        _ => None,
    };
    assert!(matches!([aim(0), aim(1)], [Some(crate::Aim::Card(_)), Some(crate::Aim::Hand(_))]));
}
