use super::Shell;

/// Two people play a column for each line of `typed`, into a log.
fn record(shell: &Shell, log: &str, typed: &str) {
    let ran = shell.feed(&format!("play connect-four --seed 1 --bots human --log {log}"), typed);
    assert_eq!(ran.status, 0, "{}", ran.errors);
}

#[test]
fn it_lists_actions_and_shows_what_a_step_changed() {
    let shell = Shell::new();
    record(&shell, "a.jsonl", "4\n4\n1\n");
    let listed = shell.run("replay a.jsonl --actions --seat 1").output;
    assert_eq!(
        listed.split_whitespace().collect::<Vec<_>>().join(" "),
        "2 Yellow: column 4 Yellow drops a disc in column 4."
    );
    assert_eq!(shell.run("replay a.jsonl --actions --containing RED --json").objects().len(), 2);
    assert!(
        shell
            .run("replay a.jsonl --at 2 --changes")
            .output
            .contains("world.columns.3: [0] → [0,1]")
    );
}

#[test]
fn two_logs_that_part_fail_at_that_step() {
    let shell = Shell::new();
    record(&shell, "a.jsonl", "4\n4\n1\n");
    record(&shell, "b.jsonl", "4\n5\n");
    assert_eq!(shell.run("replay a.jsonl --against a.jsonl").status, 0);
    let ran = shell.run("replay a.jsonl --against b.jsonl");
    assert!(ran.status == 1 && ran.errors.contains("part at step 2"), "{}", ran.errors);
    assert!(ran.output.contains("world.columns.4: [] → [1]"), "{}", ran.output);
}

#[test]
fn undo_leaves_the_old_line_in_the_log_as_a_branch() {
    let shell = Shell::new();
    record(&shell, "a.jsonl", "4\n4\nundo\n7\n");
    let heights = |args| shell.run(args).object()["state"]["world"]["columns"].to_string();
    assert_eq!(heights("replay a.jsonl --json"), "[[],[],[],[0],[],[],[1]]");
    assert_eq!(heights("replay a.jsonl --branch 0 --json"), "[[],[],[],[0,1],[],[],[]]");
    assert!(shell.run("replay a.jsonl --branch 2").errors.contains("from 0 to 1"));
}

#[test]
fn an_edited_card_is_found_out_and_an_exported_scenario_tests_it() {
    let shell = Shell::new();
    let set = |cards: u8| {
        format!(
            r#"Set(cards: [Card(name: "Stagecoach", text: "Draw.", effects: [Play(do: [Draw(Me, {cards})])])])"#
        )
    };
    shell.write("my.ron", set(2));
    shell.run("play bang --seed 1 --bots shrewd --set sets=classic,my.ron --log a.jsonl");
    assert_eq!(shell.run("replay a.jsonl --set players=5").status, 0);

    shell.write("my.ron", set(3));
    let ran = shell.run("replay a.jsonl --set players=5 --json");
    let step =
        serde_json::from_str::<serde_json::Value>(&ran.output).unwrap()["parting"]["step"].clone();
    assert!(
        ran.status == 1
            && shell
                .run(&format!("replay a.jsonl --at {step} --changes"))
                .output
                .contains("Play Stagecoach")
    );

    shell.run(&format!("replay a.jsonl --at {step} --export-test out"));
    assert_eq!(shell.run("test out").status, 0);
    shell.write("out/my.ron", set(3));
    assert_eq!(shell.run("test out").status, 1);
}
