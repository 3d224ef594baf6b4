//! No spoilt file, line or message makes a parser panic, nor the game that is then played.

use std::io::Write;
use std::net::TcpListener;
use std::time::{Duration, Instant};

use turnback_adventure::Adventure;
use turnback_ai::{Kit, Lockstep};
use turnback_bang::Bang;
use turnback_bomber::Bomber;
use turnback_connect_four::ConnectFour;
use turnback_core::{Action, Game, GameState, Output, Problem, Seat, Setup, Viewer};
use turnback_rts::Rts;
use turnback_rts_host::Remote;
use turnback_runtime::Log;
use turnback_storage::Disk;
use turnback_tests::fuzz;

use crate::files_in;

fn texts(folders: &[&str], extensions: &[&str]) -> Vec<String> {
    let mut files: Vec<_> = folders.iter().flat_map(files_in).collect();
    files.retain(|path| extensions.iter().any(|it| path.extension().unwrap() == *it));
    files.sort();
    files.iter().map(|path| Disk::read_text(path).unwrap()).collect()
}

/// A problem must be one that can be shown, and not a panic that was caught.
fn is_accepted<T>(result: &Result<T, Problem>) -> bool {
    let shown = result.as_ref().err().map(|problem| format!("{problem:#}")).unwrap_or_default();
    assert!(
        !shown.contains("panicked") && !shown.contains("crashed") && !shown.contains('\u{1b}'),
        "{shown}"
    );
    result.is_ok()
}

/// Plays a little with an option that names the file `f`, which has this text.
fn plays<G: Game>(kit: &Kit<G>, (key, value): (&str, &str), bots: &[&str], text: &str) -> bool {
    let setup = G::Setup::from_choices(&[(key, value)], &|_: &str| Ok(text.to_owned()));
    if let Ok(setup) = &setup {
        let bots: Vec<_> = bots.iter().cycle().take(G::seats(setup).into()).collect();
        let mut game = Lockstep::start(kit, setup, text.len() as u64, &bots);
        game.play_until(80).unwrap().view(Viewer::AllSeeing);
    }
    is_accepted(&setup)
}

#[test]
fn card_sets() {
    let (kit, sets) =
        (turnback_bang::kit(), texts(&["maps/bang", "crates/games/bang/sets"], &["ron"]));
    fuzz(&sets, 120, |text| plays(&kit, ("sets", "classic,f"), &["random", "shrewd"], text));
}

#[test]
fn scenarios() {
    let kit = turnback_bang::kit();
    fuzz(&texts(&["tests/scenarios/bang"], &["scenario"]), 100, |text| {
        let files = |path: &str| {
            if path == "f" { Ok(text.to_owned()) } else { Err(Problem::new("no such file", "")) }
        };
        is_accepted(&kit.test("f", &files))
    });
}

#[test]
fn worlds() {
    let (kit, worlds) = (
        turnback_adventure::kit(),
        texts(&["maps/adventure", "crates/games/adventure/worlds"], &["ron"]),
    );
    fuzz(&worlds, 120, |text| plays(&kit, ("world", "f"), &["explorer"], text));
}

#[test]
fn text_maps() {
    let kit = turnback_bomber::kit();
    fuzz(&texts(&["maps/bomber"], &["txt"]), 200, |text| {
        plays(&kit, ("map", "f"), &["hunter", "robot"], text)
    });
}

#[test]
fn tiled_maps() {
    let kit = turnback_rts::kit();
    fuzz(&texts(&["maps/rts"], &["json", "tmx"]), 60, |text| {
        plays(&kit, ("map", "f"), &["commander", "random"], text)
    });
}

#[test]
fn adventure_commands() {
    let setup = <Adventure as Game>::Setup::from_choices::<&str, &str>(&[], &Disk).unwrap();
    let start = GameState::<Adventure>::start(&setup, 0).state;
    fuzz(&texts(&["crates/games/adventure/worlds"], &["txt"]), 40, |text| {
        let (mut state, mut output) = (start.clone(), Output::default());
        for line in text.lines() {
            state.advance(&Action::Play(Seat(0), line.to_owned()), &mut output).ok();
            while state.can_tick() {
                state.advance(&Action::Tick, &mut output).unwrap();
            }
        }
        state.outcome().is_some_and(|it| !it.winners.is_empty())
    });
}

#[test]
fn logs() {
    fn replay<G: Game>(log: &Log) -> Result<(), Problem> {
        let timeline = log.replay::<G>()?.timeline;
        timeline.state().view(Viewer::AllSeeing);
        timeline.line().crash().map_or(Ok(()), |crash| Err(Problem::new(&crash.message, "")))
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let beginnings: Vec<String> = texts(&["tests/logs"], &["jsonl"])
        .iter()
        .map(|log| log.split_inclusive('\n').take(40).collect())
        .collect();
    fuzz(&beginnings, 200, |text| {
        std::fs::write(&file, text).unwrap();
        is_accepted(&Log::open(file.path()).and_then(|log| match log.game() {
            Adventure::NAME => replay::<Adventure>(&log),
            Bang::NAME => replay::<Bang>(&log),
            Bomber::NAME => replay::<Bomber>(&log),
            Rts::NAME => replay::<Rts>(&log),
            _ => replay::<ConnectFour>(&log),
        }))
    });
}

#[test]
fn an_rts_bots_replies() {
    let replies = [
        r#"{"commands":[{"command":"MOVE","unit":3,"dir":"N"},{"command":"GATHER","unit":4,"dir":"E"},{"command":"CREATE","type":"tank"}]}"#,
        r#"{"commands":[{"command":"SHOOT","unit":5,"dx":1,"dy":-2},{"command":"MELEE","unit":3,"target":9},{"command":"CREATE","type":"scout"}]}"#,
        r#"{"commands":[{"command":"DROP","unit":4,"dir":"S","value":10},{"command":"IDENTIFY","unit":2,"name":"Ann"}]}"#,
    ];
    let (listener, patience) = (TcpListener::bind("127.0.0.1:0").unwrap(), Duration::from_secs(30));
    let mut remote = Remote::dial(
        &listener.local_addr().unwrap().to_string().parse().unwrap(),
        Seat(0),
        patience,
    )
    .unwrap();
    let (mut bot, _) = listener.accept().unwrap();
    let setup = <Rts as Game>::Setup::from_choices(&[("rules", "original")], &Disk).unwrap();
    let start = GameState::<Rts>::start(&setup, 0).state;
    let mut state = start.clone();
    fuzz(&replies, 300, |text| {
        bot.write_all(format!("{} \n", text.replace('\n', " ")).as_bytes()).unwrap();
        remote.await_reply(Instant::now() + patience);
        let batch = remote.collect().0;
        let is_sound = !batch.iter().any(|it| matches!(it, turnback_rts::Command::Garbled(..)));
        for action in [Action::Play(Seat(0), batch), Action::Tick] {
            state.advance(&action, &mut Output::default()).unwrap();
        }
        if state.outcome().is_some() {
            state = start.clone();
        }
        is_sound
    });
}
