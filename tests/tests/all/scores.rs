//! Scores and measures, on a game that is played for chips.

use serde_json::{Value, json};
use tempfile::tempdir;
use turnback_ai::Sight;
use turnback_core::{Dice, GameState, Seat};
use turnback_tests::kuhn::{self, JACK, Kuhn};

use crate::faulty;

fn last_object(folder: &tempfile::TempDir, args: &str) -> Value {
    let (status, output, errors) = faulty(folder, args, "");
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
}

#[test]
fn perfect_play_is_rated_above_random_by_chips_and_below_it_by_pots() {
    let folder = tempdir().unwrap();
    for (flag, merit, best) in [("", "scores", "perfect"), (" --by wins", "wins", "random")] {
        let report = last_object(
            &folder,
            &format!("tournament kuhn --bots perfect,random --games 5000 --json{flag}"),
        );
        let first = &report["ratings"][0];
        assert_eq!((&report["rated_by"], &first["bot"]), (&json!(merit), &json!(best)));
        assert!(first["rating"]["low"].as_f64() > Some(0.0), "{first}");
    }
}

#[test]
fn the_mean_score_is_the_value_of_the_game_and_shards_add_up_to_it() {
    let folder = tempdir().unwrap();
    let study = "sim kuhn --bots perfect --games 20000 --seed 3";
    let whole = last_object(&folder, &format!("{study} --json"));
    let holds =
        |mean: &Value, truth| (mean["low"].as_f64()..mean["high"].as_f64()).contains(&Some(truth));
    assert!(
        holds(&whole["scores"][0], -1.0 / 18.0) && holds(&whole["scores"][1], 1.0 / 18.0),
        "{whole}"
    );
    // The second seat bets in 4 hands of 9, and is called in 7 of 54.
    assert!(holds(&whole["measures"]["bets"], 31.0 / 54.0), "{whole}");

    for shard in [1, 2] {
        let sums = last_object(&folder, &format!("{study} --shard {shard}/2"));
        std::fs::write(folder.path().join(shard.to_string()), sums.to_string()).unwrap();
    }
    assert_eq!(last_object(&folder, "merge 1 2 --json"), whole);
}

#[test]
fn a_report_says_when_it_has_no_room_for_more_measures() {
    let folder = tempdir().unwrap();
    let shard = |number| last_object(&folder, &format!("sim kuhn --games 2 --shard {number}/2"));
    std::fs::write(folder.path().join("1"), shard(1).to_string()).unwrap();
    for (count, is_full) in [(998, false), (1000, true)] {
        let measure = |number| format!(r#""a{number}":{{"games":1,"sum":1,"squares":1}},"#);
        let more: String = (0..count).map(measure).collect();
        let second = shard(2).to_string();
        let second = second.replace(r#""measures":{"#, &format!(r#""measures":{{{more}"#));
        std::fs::write(folder.path().join("2"), second).unwrap();
        let (_, report, errors) = faulty(&folder, "merge 1 2", "");
        assert_eq!(report.contains("room for 1000 measures"), is_full, "{errors}");
        assert_eq!(report.contains("bets"), !is_full);
    }
}

#[test]
fn play_and_replay_give_the_scores_once_the_match_is_over() {
    let folder = tempdir().unwrap();
    let end = last_object(&folder, "play kuhn --bots perfect --seed 1 --log a.jsonl --json");
    let winner = end["outcome"]["winners"][0].as_u64().unwrap() as usize;
    assert!(end["scores"][winner].as_i64() > Some(0), "{end}");
    assert_eq!(last_object(&folder, "replay a.jsonl --json")["scores"], end["scores"]);
    assert_eq!(last_object(&folder, "replay a.jsonl --at 1 --json")["scores"], Value::Null);
}

#[test]
fn the_search_folds_a_hand_that_would_lose_either_way() {
    let state = GameState::new(Kuhn { cards: [2, JACK], bets: vec![true] }, Dice::new(0));
    let mut bot = kuhn::kit().build("mcts", &(), 1, Seat(1)).unwrap();
    assert_eq!(bot.think(&Sight::of(&state, Seat(1))), turnback_ai::Decision::play(false));
}
