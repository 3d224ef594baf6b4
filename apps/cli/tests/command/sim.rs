use serde_json::json;

use crate::Shell;

#[test]
fn a_report_is_the_same_byte_for_byte_on_any_number_of_threads() {
    for game in
        ["connect-four --games 701", "bomber --games 9 --set players=3 --bots random,robot,random"]
    {
        let [one, five] = [1, 5]
            .map(|threads| Shell::new().run(&format!("sim {game} --json --threads {threads}")));
        assert_eq!(one.output, five.output);
        let report = one.object();
        let wins: u64 =
            report["wins"].as_array().unwrap().iter().filter_map(serde_json::Value::as_u64).sum();
        assert_eq!(report["games"], wins + report["draws"].as_u64().unwrap());
        assert_eq!(report["games"].to_string(), game.split(' ').nth(2).unwrap());
    }
}

#[test]
fn the_logs_of_a_simulation_replay_to_its_report() {
    let shell = Shell::new();
    let args =
        "sim bomber --games 4 --seed 7 --set rules=classic --bots random,robot --logs out --json";
    let report = shell.run(args).object();
    let ends = [1, 2, 3, 4]
        .map(|game| shell.run(&format!("replay out/bomber-7-00000{game}.jsonl --json")).object());
    assert_eq!(
        report["actions"],
        ends.iter().map(|end| end["step"].as_u64().unwrap()).sum::<u64>()
    );
    assert_eq!(
        report["wins"][1],
        ends.iter().filter(|end| end["outcome"]["winners"] == json!([1])).count()
    );

    assert_eq!(shell.run(args).object(), report);
    assert_eq!(shell.run(&args.replace("random,", "idle,")).status, 2);
}

#[test]
fn a_game_that_would_never_end_is_left_unfinished() {
    let report = Shell::new()
        .run("sim bomber --games 2 --set rules=classic --bots idle --max-steps 50 --json")
        .object();
    assert_eq!((&report["finished"], &report["actions"]), (&json!(0), &json!(100)));
}
