//! The CPU time of one frame at 1920x1080: running the whole app's UI, and turning it into
//! triangles.

mod headless;

use std::error::Error;

use criterion::Criterion;
use headless::Window;
use turnback_ai::{Kit, Lockstep};
use turnback_bomber::Bomber;
use turnback_core::{Game, Setup, Timeline};
use turnback_log::transcribe;
use turnback_storage::Disk;

/// The log of a match between bots, up to the moment with the most to draw.
fn busiest_moment<G: Game>(
    kit: &Kit<G>,
    choice: (&str, &str),
    bot: &str,
    busyness: fn(&G) -> usize,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let setup = G::Setup::from_choices(&[choice], &Disk)?;
    let players = kit.cast(&setup, &[bot])?;
    let mut game = Lockstep::start(kit, &setup, 1, &players);
    let mut timeline = Timeline::<G>::new(setup, 1)?;
    let mut busiest = (0, timeline.clone());
    while let Some(action) = game.decide().filter(|_| timeline.state().step() < 20_000) {
        game.apply(&action)?;
        timeline.append(action)?;
        if busyness(game.state().world()) > busiest.0 {
            busiest = (busyness(game.state().world()), timeline.clone());
        }
    }
    Ok(transcribe(&busiest.1, &players))
}

fn main() -> Result<(), Box<dyn Error>> {
    let fire = |world: &Bomber| world.round.flames.iter().flat_map(|flame| flame.cells()).count();
    let bomber = |choice| busiest_moment(&turnback_bomber::kit(), choice, "hunter", fire);
    let bang = busiest_moment(&turnback_bang::kit(), ("players", "7"), "shrewd", |world| {
        let view: turnback_bang::BangView =
            turnback_core::View::of(world, turnback_core::Viewer::AllSeeing);
        view.players.iter().map(|player| player.table.seen.len()).sum()
    });
    let (mut criterion, folder) =
        (Criterion::default().configure_from_args(), tempfile::tempdir()?);
    for (name, log) in [
        ("home", None),
        ("arena", Some(bomber(("players", "4"))?)),
        ("classic", Some(bomber(("rules", "classic"))?)),
        ("bang", Some(bang?)),
    ] {
        let path = folder.path().join(name);
        let written = log.map(|log| std::fs::write(&path, log)).transpose()?;
        let mut window = Window::on(written.map(|()| &*path), false)?;
        criterion.bench_function(&format!("frame/{name}"), |bencher| {
            bencher.iter(|| window.frame(Vec::new()));
        });
    }
    Ok(())
}
