//! `turnback train` on games that are no folders, and the bots that name a file.

use crate::Shell;

#[test]
fn trained_weights_beat_random_and_are_refused_where_they_do_not_fit() {
    let shell = Shell::new();
    let trained = shell.run("train connect-four --effort 2");
    assert!(trained.output.contains("`learned:connect-four.weights`"), "{}", trained.errors);
    let bots = "random,learned:connect-four.weights";
    let report = shell.run(&format!("sim connect-four --games 100 --bots {bots} --json")).object();
    assert!(report["wins"][1].as_u64() > Some(85), "{}", report["wins"]);

    shell.run("train bang --effort 1 --set players=4 --out b.weights");
    let searcher = "mcts:4+learned:b.weights";
    let bots = format!("{searcher},learned:b.weights,shrewd,shrewd");
    let report =
        shell.run(&format!("sim bang --games 1 --set players=4 --bots {bots} --json")).object();
    assert_eq!(report["finished"], 1);
    for (args, reason) in [
        ("sim bang --games 1 --bots learned:b.weights", "another setup or encoding"),
        ("sim connect-four --games 1 --bots learned:b.weights", "`connect-four weights 1`"),
        ("sim connect-four --games 1 --bots learned:none.weights", "none.weights"),
        ("sim bang --games 1 --bots mcts+learned", "no weights come with this game"),
        ("sim bomber --games 1 --bots learned:b.weights", "has no bot that learns"),
        ("train connect-four --minutes 0", "from 0.01"),
    ] {
        let ran = shell.run(args);
        assert!(ran.status == 2 && ran.errors.contains(reason), "{args}: {}", ran.errors);
    }
}

#[test]
fn stored_weights_still_fit_their_games() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/weights-1");
    for game in ["connect-four", "bang"] {
        let shell = Shell::new();
        shell.write("w", std::fs::read(format!("{stored}/{game}.weights")).unwrap());
        assert_eq!(
            shell.run(&format!("sim {game} --games 1 --bots learned:w --json")).object()["finished"],
            1
        );
    }
}

#[test]
fn a_python_that_cannot_start_ends_the_match_with_a_log_which_never_starts_one() {
    let shell = Shell::new();
    assert!(
        shell
            .run("play connect-four --bots py:bot.py")
            .errors
            .contains("bot.py: it cannot be read")
    );
    shell.write("bot.py", "");
    let run = |args| -> crate::Ran {
        shell.command(args).env("TURNBACK_PYTHON", "no-such-python").output().unwrap().into()
    };
    let ran = run("play connect-four --bots py:bot.py,random --log a.jsonl");
    assert!(
        ran.status == 1 && ran.errors.contains("`no-such-python` cannot be started"),
        "{}",
        ran.errors
    );

    shell.write("b.jsonl", shell.read("a.jsonl").lines().next().unwrap().to_owned() + "\n");
    let ran = run("play b.jsonl");
    assert!(ran.status == 0 && ran.output.contains(" wins"), "{}", ran.errors);
}
