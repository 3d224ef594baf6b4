//! Step 1 of a match with seed 1. Player 1: 1
//!
//! Put this file beside the one that defines `Race`, and add to that one:
//! `#[cfg(test)] #[path = "race_step_1.rs"] mod race_step_1;`

use turnback::testing::Trial;

#[test]
fn race_step_1() {
    // Every field that the action changed. Correct any that is wrong, and then mend the rules.
    let changes = [
        ("awaited", "[1]"),
        ("step", "1"),
        ("timers.0.set_at", "1"),
        ("world.total", "1"),
        ("world.turn", "1"),
    ];
    let action = r#"{"play":[0,1]}"#;
    Trial::<super::Race>::from_json(BEFORE).send_json(action, &changes);
}

const BEFORE: &str = r#"{"awaited":[0],"dice":{"key":[234,216,29,114,93,38,16,78,137,156,59,248,66,206,120,46,186,211,3,218,153,151,210,194,18,2,86,172,115,102,251,27],"position":0,"stream":0},"outcome":null,"step":0,"ticks":0,"timers":[{"millis":60000,"set_at":0,"tag":0}],"world":{"total":0,"turn":0}}"#;
