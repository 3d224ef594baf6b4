use crate::Shell;

#[test]
fn each_mistake_exits_2_and_says_what_to_do() {
    let shell = Shell::new();
    shell.feed("play connect-four --log a.jsonl", "1\n");
    let log = shell.read("a.jsonl");
    shell.write("other.jsonl", log.replace("connect-four", "chess"));
    shell.write("map.txt", "1.\n?2");
    let pointed = shell.run("sim bomber --games 1 --set map=map.txt").errors;
    assert!(pointed.contains(" ?2\n") && pointed.contains("here"), "{pointed}");
    for (args, expected) in [
        (
            "play bombr",
            "Did you mean `bomber`? Choose from: bang, bomber, connect-four, rts, adventure, cards,",
        ),
        (
            "sim bomber --games 1 --set rule=classic",
            "Did you mean `rules`? Choose from: rules, players",
        ),
        ("sim bomber --games 1 --set rules=clasic", "Choose from: arena, classic."),
        ("sim bomber --games 1 --set players", "write it as KEY=VALUE"),
        (
            "sim bomber --games 1 --bots huntr",
            "Did you mean `hunter`? Choose from: random, idle, robot",
        ),
        ("sim bomber --games 1 --bots idle,idle,idle", "3 players are named for 2 seats"),
        ("sim bomber --games 1 --bots human", "no seat for a human"),
        ("sim bomber --games 1 --set map=map.txt", "map.txt:2:1: `?` is not a map symbol"),
        ("sim bomber --games 1 --set map=none.txt", "none.txt: cannot be read"),
        ("sim bomber --games 1 --set map=.", "not an ordinary file"),
        ("sim connect-four --games 0", "--games"),
        ("play bomber", "Play it in `turnback-desktop`"),
        ("play connect-four --log a.jsonl", "a.jsonl: this exists already"),
        ("play a.jsonl --seed 1", "a log has its own seed"),
        ("play none.jsonl", "none.jsonl: cannot be read"),
        ("replay map.txt", "map.txt:1: this is not a Turnback log"),
        ("replay other.jsonl", "other.jsonl:1: there is no game `chess`"),
        ("replay a.jsonl --at 3", "Give one from 0 to 2."),
        ("replay a.jsonl --seat 2", "Give one from 0 to 1."),
    ] {
        let ran = shell.run(args);
        assert!(
            ran.status == 2 && ran.output.is_empty() && ran.errors.contains(expected),
            "{args}: {}",
            ran.errors
        );
    }
    assert_eq!(shell.read("a.jsonl"), log);
}

#[test]
fn an_edited_log_exits_1_and_says_where_it_parts() {
    let shell = Shell::new();
    shell.feed("play connect-four --log a.jsonl --bots human", "1\n2\n3\n");
    shell.write("a.jsonl", shell.read("a.jsonl").replace(r#""move":1"#, r#""move":5"#));
    let ran = shell.run("replay a.jsonl");
    assert!(ran.status == 1 && ran.errors.contains("a.jsonl:5: at step 2"), "{}", ran.errors);
}

#[test]
fn text_from_a_log_cannot_steer_the_terminal() {
    let shell = Shell::new();
    shell.run("play connect-four --log a.jsonl");
    shell.write("a.jsonl", shell.read("a.jsonl").replace("human", r"\u001b[2J"));
    let output = shell.run("replay a.jsonl").output;
    assert!(output.contains("[2J") && !output.contains('\x1b'), "{output}");
}

#[test]
fn an_endless_line_is_refused_and_the_moves_before_it_are_kept() {
    let shell = Shell::new();
    let ran = shell
        .feed("play connect-four --log a.jsonl --json", &format!("3\n{}", "3".repeat(2 << 20)));
    assert!(ran.status == 2 && ran.errors.contains("over 1 MiB"));
    assert_eq!(shell.run("replay a.jsonl --json").object()["step"], 2);
}
