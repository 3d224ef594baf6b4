//! Text as editors save it, and as people paste it.

use crate::Shell;

const WORLD: &str = r#"World(title: "Café", things: [Room(name: "Café", lit: Always, details: "It’s warm.",
    things: [Character(id: "player", name: "yourself"), Item(name: "a crème brûlée")])])"#;
const CARD: &str =
    r#"Card(name: "Señor", copies: "4H", text: "It’s free.", effects: [Play(do: [Draw(Me, 1)])])"#;

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|it| if it == '’' { 0x92 } else { u8::try_from(it).unwrap() }).collect()
}

fn decomposed(text: &str) -> String {
    let accents = [('é', "e\u{301}"), ('è', "e\u{300}"), ('û', "u\u{302}"), ('ñ', "n\u{303}")];
    accents.iter().fold(text.to_owned(), |text, (whole, parts)| text.replace(*whole, parts))
}

/// The same text in each of the ways that it may reach us.
fn forms(text: &str) -> [Vec<u8>; 4] {
    let unbreakable = text.replace(' ', "\u{a0}");
    [text.into(), windows_1252(text), decomposed(text).into(), unbreakable.into()]
}

#[test]
fn a_world_and_a_typed_line_match_however_each_was_saved() {
    let shell = Shell::new();
    for (world, line) in
        forms(WORLD).iter().flat_map(|it| forms("take crème brûlée\n").map(|line| (it, line)))
    {
        shell.write("w.ron", world);
        let mut command =
            assert_cmd::Command::from_std(shell.command("play adventure --set world=w.ron"));
        let output = String::from_utf8(command.write_stdin(line).output().unwrap().stdout).unwrap();
        assert!(
            output.contains("It’s warm.") && output.contains("pick up the crème brûlée"),
            "{output}"
        );
    }
}

#[test]
fn a_set_and_a_scenario_match_however_each_was_saved() {
    let shell = Shell::new();
    let scenario = "bang scenario 1\nsets: my.ron\nseats: Ann, Bob, Cat, Dan\nAnn hand: Señor\n\
                    Ann plays Señor\nexpect Ann hand: 1 card\n";
    for (set, scenario) in forms(&format!("Set(cards: [ {CARD} ])"))
        .iter()
        .flat_map(|set| forms(scenario).map(|it| (set, it)))
    {
        shell.write("my.ron", set);
        shell.write("a.scenario", scenario);
        let ran = shell.run("test a.scenario");
        assert_eq!(ran.status, 0, "{}{}", ran.output, ran.errors);
    }
}

#[test]
fn a_log_that_was_saved_again_in_windows_1252_replays() {
    let shell = Shell::new();
    shell.write("w.ron", WORLD);
    shell.feed("play adventure --set world=w.ron --log a.jsonl", "take crème\n");
    shell.write("b.jsonl", windows_1252(&shell.read("a.jsonl")));
    let [first, second] =
        ["a", "b"].map(|name| shell.run(&format!("replay {name}.jsonl --json")).object());
    assert_eq!(first, second);
}

#[test]
fn what_cannot_be_told_by_its_looks_is_named() {
    let shell = Shell::new();
    for (pasted, message) in [
        (format!("\u{a0}\u{200b}{CARD}"), "my.ron:2:2: this is an invisible character, U+200B"),
        (CARD.replace("\"Señor\"", "“Señor”"), "my.ron:2:12: this is a curly quote"),
    ] {
        shell.write("my.ron", format!("Set(cards: [\n{pasted}])"));
        let ran = shell.run("sim bang --games 1 --set sets=classic,my.ron");
        assert!(ran.status == 2 && ran.errors.contains(message), "{}", ran.errors);
    }
}

#[test]
fn a_name_cannot_turn_a_report_round() {
    let shell = Shell::new();
    shell.write("my.ron", format!("Set(cards: [{}])", CARD.replace('ñ', "\u{202e}")));
    let ran = shell.run("sim bang --games 20 --set sets=classic,my.ron --html a.html --csv a.csv");
    let all = [ran.output, shell.read("a.html"), shell.read("a.csv")].concat();
    assert!(all.contains("Se\u{fffd}or") && !all.contains('\u{202e}'));
}
