//! Comparisons, sweeps, tournaments, shards, and the formats of a report.

use serde_json::Value;

use crate::Shell;

fn real(setup: &Value) -> Vec<&str> {
    let differences = setup["differences"].as_array().unwrap().iter();
    differences.filter(|it| it["is_real"] == true).filter_map(|it| it["name"].as_str()).collect()
}

#[test]
fn a_change_that_matters_is_real_and_the_same_setup_changes_nothing() {
    let shell = Shell::new();
    shell.write("tough.ron", r#"Set(rules: [Rule(name: "Vest", effects: [Change(value: MaxLife, who: Both(Me, Role("Sheriff")), by: 9)])])"#);
    let changed =
        shell.run("sim bang --games 150 --against sets=classic,tough.ron --json").object();
    assert!(real(&changed["others"][0]).contains(&"Sheriff"), "{:?}", real(&changed["others"][0]));
    let same = shell.run("sim bang --games 40 --against players=5 --json").object();
    assert_eq!((real(&same["others"][0]), &same["others"][0]["wins"]), (vec![], &same["wins"]));
}

#[test]
fn a_sweep_plays_each_value_and_a_bad_range_is_refused() {
    let shell = Shell::new();
    let report = shell.run("sim bang --games 3 --sweep players=4..8:2 --json").object();
    let labels = [&report, &report["others"][0], &report["others"][1]]
        .map(|it| it["label"].as_str().unwrap());
    assert_eq!(labels, ["players=4", "players=6", "players=8"]);
    for values in ["7..4", "4..7:0", "4..x", "0..99999999", "1..9"] {
        assert_eq!(
            shell.run(&format!("sim bang --games 3 --sweep players={values}")).status,
            2,
            "{values}"
        );
    }
}

#[test]
fn a_tournament_seats_each_pair_both_ways_and_ranks_the_stronger_higher() {
    let shell = Shell::new();
    let report = shell
        .run("tournament connect-four --games 15 --bots random,mcts:200,mcts:2 --json")
        .object();
    assert_eq!(
        (report["others"].as_array().unwrap().len(), &report["ratings"][0]["bot"]),
        (6, &"mcts:200".into())
    );
    assert!(
        report["ratings"][0]["rating"]["low"].as_f64()
            > report["ratings"][2]["rating"]["high"].as_f64()
    );
    for bad in [
        "connect-four --bots random",
        "connect-four --bots random,RANDOM",
        "adventure --bots random,explorer",
    ] {
        assert_eq!(shell.run(&format!("tournament {bad} --games 1")).status, 2, "{bad}");
    }
}

#[test]
fn shards_merge_to_exactly_the_report_of_one_run_and_to_nothing_else() {
    let (shell, study) = (Shell::new(), "sim bang --games 41 --against players=4");
    for (file, flags) in
        [("a", "1/3"), ("b", "2/3"), ("c", "3/3"), ("seed", "3/3 --seed 1"), ("half", "2/2")]
    {
        shell.write(file, shell.run(&format!("{study} --shard {flags}")).output);
    }
    shell.write("cut", &shell.run(&format!("{study} --shard 3/3")).output[..200]);
    for format in ["", " --json"] {
        assert_eq!(
            shell.run(&format!("merge c a b{format}")).output,
            shell.run(&format!("{study}{format}")).output
        );
    }
    for (files, cause) in [
        ("a c", "missing: 2/3"),
        ("a b c a", "also in a"),
        ("a b seed", "another seed"),
        ("a half", "another number of shards"),
        ("a b cut", "no shard"),
    ] {
        let ran = shell.run(&format!("merge {files}"));
        assert!(ran.status == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn a_shard_knows_its_setup_by_the_text_of_its_files() {
    let shell = Shell::new();
    for (file, set, shard) in
        [("a", r#"Set(remove: ["Jail"])"#, "1/2"), ("b", r#"Set(remove: ["Duel"])"#, "2/2")]
    {
        shell.write("my.ron", set);
        shell.write(
            file,
            shell
                .run(&format!("sim bang --games 2 --set sets=classic,my.ron --shard {shard}"))
                .output,
        );
    }
    assert!(shell.run("merge a b").errors.contains("another setup"));
}

#[test]
fn a_users_names_stay_text_and_an_effect_that_never_fires_is_named() {
    let shell = Shell::new();
    let effects = "[Play(), Play(if: Below(1, 0))]";
    shell.write(
        "odd.ron",
        format!(
            r#"Set(cards: [Card(name: "=A1<script>", copies: "2S 3S 4S", effects: {effects})])"#
        ),
    );
    let ran =
        shell.run("sim bang --games 9 --set sets=classic,odd.ron --csv out.csv --html out.html");
    assert!(
        ran.output.contains("=A1<script>, effect 2 (Play)")
            && !ran.output.contains("=A1<script>, effect 1")
    );
    let [csv, html] = ["out.csv", "out.html"].map(|file| shell.read(file));
    assert!(csv.contains(",card,'=A1<script>,") && !csv.contains(",=A1"));
    assert!(
        html.contains("=A1&lt;script&gt;") && !html.contains("<script") && !html.contains("http")
    );
}

#[test]
fn a_game_behind_a_figure_can_be_played_again_by_its_number() {
    let shell = Shell::new();
    let report = shell.run("sim connect-four --games 50 --json").object();
    let game = report["examples"]["longest"].as_u64().unwrap();
    shell.run(&format!("sim connect-four --from {game} --games 1 --logs ."));
    let end = shell.run(&format!("replay connect-four-0-{game:06}.jsonl --json")).object();
    assert_eq!(end["step"], report["length"]["range"][1]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_games_that_have_finished() {
    use std::process::{Command, Stdio};
    let shell = Shell::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnback"));
    command
        .args("sim connect-four --games 1000000000 --json --logs".split(' '))
        .arg(shell.path("out"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !shell.path("out/connect-four-0-000003.jsonl").exists() {
        std::thread::yield_now();
    }
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let ran = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!(
        (ran.status.code(), &report["games"]),
        (Some(130), &shell.path("out").read_dir().unwrap().count().into())
    );
}

#[test]
fn every_shipped_game_passes_a_check() {
    for game in [
        "connect-four",
        "bomber",
        "bang",
        "bang --set sets=classic,dodge-city,high-noon,fistful,valley",
        "rts --set seconds=10",
        "adventure --max-steps 200",
    ] {
        let ran = Shell::new().run(&format!("check {game} --games 3"));
        assert!(ran.status == 0 && ran.output.contains("no fault"), "{}", ran.errors);
    }
}

#[test]
fn the_search_bot_plays_bomber_and_bang_with_a_users_cards() {
    let shell = Shell::new();
    shell.write("boomtown.ron", include_str!("../../../../maps/bang/boomtown.ron"));
    for game in [
        "bomber --set rounds=1 --bots mcts:6,random",
        "bang --set players=3 --set sets=classic,dodge-city,valley,fistful,boomtown.ron --bots mcts:6",
    ] {
        assert_eq!(
            shell.run(&format!("sim {game} --games 2 --json")).object()["finished"],
            2,
            "{game}"
        );
    }
}
