//! The CPU time of one frame at 1920x1080: running the whole app's UI, and turning it into
//! triangles.

mod headless;

use std::error::Error;
use std::path::Path;

use criterion::Criterion;
use headless::Window;
use turnback_ai::{Kit, Lockstep};
use turnback_bomber::Bomber;
use turnback_cards::design::Design;
use turnback_cards::{Cards, CardsSetup, CardsView, FaceView};
use turnback_core::{Game, Seat, Setup, Timeline, View, Viewer};
use turnback_log::transcribe;
use turnback_storage::Disk;

/// The log of a match between bots, up to the moment with the most to draw.
fn busiest_moment<G: Game>(
    kit: &Kit<G>,
    choices: &[(&str, &str)],
    bot: &str,
    busyness: fn(&G) -> usize,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let setup = G::Setup::from_choices(choices, &Disk)?;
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

fn cards_in_sight(world: &Cards) -> usize {
    let view = CardsView::of(world, Viewer::Seat(Seat(0)));
    view.piles.iter().filter(|pile| pile.layout.is_none()).map(|pile| pile.cards.len()).sum()
}

/// Skirmish with 30 different cards in a person's hand, and perhaps in each field.
fn crowded(folder: &Path, has_fields: bool) -> Result<Vec<u8>, Box<dyn Error>> {
    let design = Design::read("maps/cards/skirmish", &Disk)?;
    let names =
        |cards: &[FaceView]| cards.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", ");
    let field =
        names(&design.faces()[..26]) + ", 2 Boar (wounds 1), Ogre (ready), Knight (wounds 2)";
    let field = if has_fields { &field } else { "empty" };
    let path = folder.join("crowded.scenario");
    let position = format!(
        "Ann hand: {}\nAnn field: {field}\nBob field: {field}",
        names(&design.faces()[10..])
    );
    std::fs::write(
        &path,
        format!("cards scenario 1\ngame: skirmish\nseats: Ann, Bob\nAnn mana: 4\n{position}"),
    )?;
    let setup = CardsSetup::from_choices(&[("scenario", path.to_string_lossy())], &Disk)?;
    Ok(transcribe(&Timeline::<Cards>::new(setup, 1)?, &["human", "random"]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let fire = |world: &Bomber| world.round.flames.iter().flat_map(|flame| flame.cells()).count();
    let bomber = |choice| busiest_moment(&turnback_bomber::kit(), &[choice], "hunter", fire);
    let bang = busiest_moment(&turnback_bang::kit(), &[("players", "7")], "shrewd", |world| {
        let view = turnback_bang::BangView::of(world, Viewer::AllSeeing);
        view.players.iter().map(|player| player.table.seen.len()).sum()
    });
    let mut criterion = Criterion::default().configure_from_args();
    let folder = tempfile::tempdir()?;
    // Listing the games lets the shipped ones be read.
    let _games = turnback_desktop::games();
    let cards =
        |game| busiest_moment(&turnback_cards::kit(), &[("game", game)], "random", cards_in_sight);
    for (name, log) in [
        ("home", None),
        ("arena", Some(bomber(("players", "4"))?)),
        ("classic", Some(bomber(("rules", "classic"))?)),
        ("bang", Some(bang?)),
        ("hearts", Some(cards("hearts")?)),
        ("boroughs", Some(cards("boroughs")?)),
        ("skirmish", Some(cards("skirmish")?)),
        ("full-hand", Some(crowded(folder.path(), false)?)),
        ("crowded", Some(crowded(folder.path(), true)?)),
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
