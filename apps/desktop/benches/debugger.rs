//! A Bomber log of a million actions: opening it, seeking in it, and scrolling its list.

mod headless;

use std::error::Error;
use std::hint::black_box;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, pos2, vec2};
use headless::Window;
use turnback_ai::Lockstep;
use turnback_bomber::{Bomber, BomberSetup, Move};
use turnback_core::{Action, Control, Dice, Reducer, Setup, Timeline, TimelineAction};
use turnback_grid::Direction;
use turnback_log::transcribe;
use turnback_runtime::Log;
use turnback_storage::Disk;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// In these ticks of a round a bot that would bomb walks on, or no match would last long enough.
const TRUCE: Range<u32> = 15 * 60..590 * 60;
const PLAYERS: [&str; 4] = ["hunter-normal"; 4];
const SIZES: [usize; 2] = [10_000, 1_000_000];

fn play(setup: &BomberSetup, seed: u64, actions: usize) -> Option<Timeline<Bomber>> {
    let mut game = Lockstep::start(&turnback_bomber::kit(), setup, seed, &PLAYERS);
    let (mut timeline, mut dice) = (Timeline::new(setup.clone(), seed).ok()?, Dice::new(seed));
    for _ in 0..actions {
        let action = match game.decide()? {
            Action::Play(seat, Move::Bomb) if TRUCE.contains(&game.state().world().round.now.0) => {
                if dice.chance(1, 8) {
                    Action::Play(
                        seat,
                        Move::Hold(dice.pick(&Direction::ALL).copied().into_iter().collect()),
                    )
                } else {
                    Action::Tick
                }
            }
            action => action,
        };
        game.apply(&action).and(timeline.append(action)).ok()?;
    }
    Some(timeline)
}

fn record(folder: &Path, actions: usize) -> Outcome<PathBuf> {
    let setup = BomberSetup::from_choices(
        &[("players", "4"), ("rounds", "9"), ("sudden-death", "600")],
        &Disk,
    )?;
    let timeline =
        (0..10).find_map(|seed| play(&setup, seed, actions)).ok_or("every match ended too soon")?;
    let path = folder.join(format!("{actions}.jsonl"));
    std::fs::write(&path, transcribe(&timeline, &PLAYERS))?;
    Ok(path)
}

fn report(what: &str, count: usize, mut work: impl FnMut()) {
    let time_once = |_| {
        let began = Instant::now();
        work();
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..count).map(time_once).collect();
    times.sort();
    let [median, high, worst] = [count / 2, count * 99 / 100, count - 1].map(|place| times[place]);
    println!("  {what}: median {median:.2?}, 99th percentile {high:.2?}, worst {worst:.2?}");
}

fn measure(path: &Path) -> Outcome<()> {
    let began = Instant::now();
    let mut window = Window::on(Some(path), true)?;
    println!("  opening, to the first frame: {:.2?}", began.elapsed());
    report("a frame while the list is built", 30, || window.frame(Vec::new()));
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 300.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    };
    report("a frame of scrolling", 1000, || {
        window.frame(vec![Event::PointerMoved(pos2(300.0, 580.0)), wheel.clone()]);
    });
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "  {}",
        status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or("memory is not known")
    );

    let (mut timeline, mut dice) = (Log::open(path)?.replay::<Bomber>()?.timeline, Dice::new(1));
    let last = timeline.line().tip().step() as u32;
    report("a seek", 20_000, || {
        let seek = TimelineAction::Control(Control::Seek(dice.below(last) as usize));
        black_box(timeline.reduce(seek, &mut Vec::new())).ok();
    });
    Ok(())
}

fn main() -> Outcome<()> {
    if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        return measure(Path::new(&path));
    }
    let folder = tempfile::tempdir()?;
    for actions in SIZES {
        let path = record(folder.path(), actions)?;
        println!("{actions} actions, {} kB", path.metadata()?.len() / 1000);
        // A process of its own, so that the peak of memory is that of opening the log.
        Command::new(std::env::current_exe()?).arg(path).status()?;
    }
    Ok(())
}
