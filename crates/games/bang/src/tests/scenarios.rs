//! The scenario runner can fail, and says how.

use super::files;
use crate::scenario;

#[test]
fn each_kind_of_expectation_can_fail_and_shows_what_there_was() {
    for (line, actual) in [
        ("expect Ann life: 4", "Ann life: 5"),
        ("expect Ann life: out", "Ann life: 5"),
        ("expect Ann role: Outlaw", "Ann role: Sheriff"),
        ("expect Ann character: Paul Regret", "Ann character: Ann"),
        ("expect Ann hand: Beer", "Ann hand: Beer 6H, BANG! AS"),
        ("expect Ann hand: Beer, BANG! 2D", "Ann hand: Beer 6H, BANG! AS"),
        ("expect Ann hand: 3 cards", "Ann hand: 2 cards"),
        ("expect Ann table: Scope", "Ann table: empty"),
        ("expect deck: Gatling, Saloon", "deck: Saloon 5H, Gatling 10H"),
        ("expect deck: empty", "deck: Saloon 5H"),
        ("expect Ann reach: 2", "Ann reach: 1"),
        ("expect Ann distance to Cat: 1", "Ann distance to Cat: 2"),
        ("expect turn: Bob", "turn: Ann"),
        ("expect asked: nobody", "asked: Ann"),
        ("expect winners: nobody", "winners: not yet"),
        (
            "expect options: plays Beer, passes",
            "options: plays Beer 6H, plays BANG! AS at Bob, plays BANG! AS at Dan, passes",
        ),
        ("refuse Ann plays Beer", "allowed"),
        ("refuse Ann plays BANG!: limit", "refused: it needs a target"),
        (
            "Ann plays BANG! at Cat; expect Cat life: 3",
            "refused: that player is at distance 2, and your reach is 1",
        ),
    ] {
        let lines = format!("Ann hand: Beer, BANG!; deck: Saloon, Gatling; {line}");
        let mismatches = scenario::test("test", &files("Set()", &lines)).unwrap();
        let found: Vec<_> = mismatches.iter().map(|it| (it.line, it.actual.as_str())).collect();
        assert_eq!(found, [(6, actual)]);
    }
}

#[test]
fn a_mistake_in_a_scenario_names_its_line_and_a_remedy() {
    for (line, remedy) in [
        ("Anne life: 3", "Did you mean `Ann`?"),
        ("Ann hnad: Beer", "Did you mean `hand`?"),
        ("Ann hand: Bear", "Did you mean `Beer`?"),
        ("Ann hand: Beer 2S", "Its copies are 6H"),
        ("Ann hand: Saloon, Saloon", "Use fewer"),
        ("Ann table: Volcanic, Remington", "one of each slot"),
        ("Ann life: 6", "Give 1 to 5"),
        ("Ann role: Deputy", "This many seats get: Sheriff, Outlaw, Outlaw, Renegade."),
        ("Ann character: Slab", "Did you mean `Slab the Killer`?"),
        ("asked: Ann", "Begin the line with `expect`"),
        ("Ann play Beer", "Did you mean `plays`?"),
        ("Ann plays Beer at Bobb", "Did you mean `Bob`?"),
        ("guide: of", "Did you mean `off`?"),
        ("seats: Ann, ann, Bob", "different names"),
    ] {
        let problem = scenario::test("test", &files("Set()", &format!("{line}; expect turn: Ann")))
            .unwrap_err();
        assert!(
            problem.to_string().starts_with("test:4:") && problem.remedy().contains(remedy),
            "{problem:#}"
        );
    }
}

#[test]
fn a_scenario_that_expects_nothing_does_not_pass() {
    assert!(scenario::test("test", &files("Set()", "Ann passes")).is_err());
}
