//! One game with timers, due steps and resting bots is the same wherever it is played.

use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::tempdir;
use turnback_core::{Action, Game, Seat};
use turnback_runtime::{Log, Plan, saved_matches};
use turnback_storage::DataFolder;
use turnback_tests::sprint::{self, Sprint};
use turnback_ui::{App, WindowGames};

use crate::online::{Guest, Running};
use crate::{faulty, files_in, only};

/// The person only looks on.
const PLAYERS: [&str; 3] = ["human", "runner", "runner"];

fn actions_in<G: Game>(log: &Path) -> Vec<Action<G>> {
    let timeline = Log::open(log).unwrap().replay::<G>().unwrap().timeline;
    assert!(timeline.state().outcome().is_some(), "{timeline:?}");
    timeline.line().actions_from(0).cloned().collect()
}

fn by_command<G: Game>(args: &str, input: &str) -> Vec<Action<G>> {
    let folder = tempdir().unwrap();
    std::fs::create_dir(folder.path().join("logs")).unwrap();
    let (status, _, errors) = faulty(&folder, &args.replace("GAME", G::NAME), input);
    assert_eq!(status, 0, "{errors}");
    actions_in(&files_in(folder.path().join("logs"))[0])
}

fn in_the_window<const IS_REAL_TIME: bool>() -> Vec<Action<Sprint<IS_REAL_TIME>>> {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), r#"{"version":1,"bot_pace":"fast"}"#)
        .unwrap();
    let folder = DataFolder::new(home.path());
    let games = WindowGames::new(only(sprint::kit::<IS_REAL_TIME>()));
    let plan = Plan { players: PLAYERS.map(String::from).into(), ..Plan::default() };
    let opened = games[0].open(&plan, &folder).unwrap();
    let _app = App::new(&egui::Context::default(), &games, folder.clone(), Some(opened)).unwrap();
    let began = Instant::now();
    loop {
        if let Some(saved) = saved_matches(&folder).find(|saved| saved.outcome.is_some()) {
            return actions_in(&saved.path);
        }
        assert!(began.elapsed() < Duration::from_mins(1), "the match never ended");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn on_a_server<const IS_REAL_TIME: bool>() -> Vec<Action<Sprint<IS_REAL_TIME>>> {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let data = tempdir().unwrap();
        let games = only(sprint::kit::<IS_REAL_TIME>());
        let server = Running::start(&data, &games).await;
        let guest = Guest::creates(&server, &games, &PLAYERS);
        actions_in(&guest.finds(|it| it.log).await.unwrap())
    })
}

fn same_everywhere<const IS_REAL_TIME: bool>() -> Vec<Action<Sprint<IS_REAL_TIME>>> {
    let simulated = by_command("sim GAME --games 1 --bots runner --logs logs", "");
    assert_eq!(
        by_command("play GAME --bots runner --log logs/a.jsonl", ""),
        simulated,
        "in the terminal"
    );
    // A line is a tick, as a turn is in `rts-host`.
    let by_ticks = "play GAME --bots human,runner,runner --json --log logs/a.jsonl";
    assert_eq!(by_command(by_ticks, &"\n".repeat(30)), simulated, "a tick at a time");
    assert_eq!(in_the_window(), simulated, "in the window");
    assert_eq!(on_a_server(), simulated, "on a server");
    simulated
}

fn tags<G: Game>(actions: &[Action<G>]) -> Vec<u32> {
    let tag = |action: &Action<G>| {
        if let Action::Timeout(timer) = action { Some(timer.tag) } else { None }
    };
    actions.iter().filter_map(tag).collect()
}

/// The whistle goes every 35 ms, and the bell every 100.
const TIMERS_IN_ORDER: [u32; 7] = [0, 0, 1, 0, 0, 0, 1];

#[test]
fn a_turn_based_game_takes_its_due_steps_first_and_its_timers_in_order_everywhere() {
    let actions = same_everywhere::<false>();
    assert_eq!(actions[..2], [Action::Play(Seat(1), 2), Action::Tick]);
    assert_eq!(tags(&actions), TIMERS_IN_ORDER);
}

#[test]
fn in_real_time_timers_fire_and_a_bot_rests_through_a_spell_on_the_bench_everywhere() {
    let actions = same_everywhere::<true>();
    assert_eq!(tags(&actions), TIMERS_IN_ORDER);
    // It is called back after 3 ticks, and has asked for 5.
    let until_its_next =
        actions[1..].iter().take_while(|it| !matches!(it, Action::Play(Seat(1), _)));
    assert_eq!(actions[0], Action::Play(Seat(1), 2));
    assert!(until_its_next.filter(|it| **it == Action::Tick).count() >= 5);
}
