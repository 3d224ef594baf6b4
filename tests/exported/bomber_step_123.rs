//! Step 123 of a match with seed 1. Tick

use turnback::testing::Trial;

#[test]
fn bomber_step_123() {
    // Every field that the action changed. Correct any that is wrong, and then mend the rules.
    let changes = [
        ("awaited", "[]"),
        ("step", "123"),
        ("ticks", "121"),
        ("world.phase", r#"{"aftermath":0}"#),
        ("world.round.bombs.0", ""),
        ("world.round.fighters.0.fell_at", "120"),
        ("world.round.flames.0", r#"{"arms":[0,0,2,2],"breaks":[false,false,false,false],"centre":[1,1],"lit_at":120,"owner":0}"#),
        ("world.round.now", "121"),
        ("world.wins", "[0,1]"),
    ];
    let action = r#""tick""#;
    Trial::<turnback_bomber::Bomber>::from_json(BEFORE).send_json(action, &changes);
}

const BEFORE: &str = "{\"awaited\":[0,1],\"dice\":{\"key\":[234,216,29,114,93,38,16,78,137,156,59,248,66,206,120,46,186,211,3,218,153,151,210,194,18,2,86,172,115,102,251,27],\"position\":88,\"stream\":0},\"outcome\":null,\"step\":122,\"ticks\":120,\"timers\":[],\"world\":{\"draws_in_a_row\":0,\"phase\":\"fight\",\"round\":{\"bombs\":[{\"cell\":[1,1],\"explodes_at\":120,\"owner\":0,\"range\":2,\"slide\":null}],\"collapse\":{\"begins\":5400,\"skipped\":14},\"fighters\":[{\"bombs\":1,\"cell\":[1,1],\"favourite\":null,\"fell_at\":null,\"glide\":null,\"held\":[],\"keeps_the_beat\":false,\"kicks\":false,\"range\":2,\"ready_at\":0,\"seat\":0,\"stride\":11,\"waiting_steps\":[],\"wants_bomb\":false},{\"bombs\":1,\"cell\":[13,10],\"favourite\":\"up\",\"fell_at\":null,\"glide\":{\"began\":10,\"span\":11,\"toward\":\"up\"},\"held\":[],\"keeps_the_beat\":false,\"kicks\":false,\"range\":2,\"ready_at\":21,\"seat\":1,\"stride\":11,\"waiting_steps\":[],\"wants_bomb\":false}],\"flames\":[],\"now\":120,\"rules\":\"arena\",\"terrain\":[\"###############\",\"#....++.++....#\",\"#.#.#+#.#+#.#.#\",\"#...+++++++...#\",\"#+#+#+#*#+#+#+#\",\"#+++++++++++++#\",\"#+#.#*#+#*#.#+#\",\"#+++++++++++++#\",\"#+#+#+#*#+#+#+#\",\"#...+++++++...#\",\"#.#.#+#.#+#.#.#\",\"#....++.++....#\",\"###############\"]},\"round_number\":1,\"setup\":{\"lapse_percent\":10,\"map\":null,\"players\":2,\"rounds\":2,\"rules\":\"arena\",\"sudden_death_seconds\":90},\"wins\":[0,0]}}";
