//! The CPU time of one frame at 1920x1080: running the whole app's UI, and turning it into
//! triangles.

use std::error::Error;

use criterion::Criterion;
use egui::{Context, RawInput, Rect, vec2};
use turnback_ai::Lockstep;
use turnback_bomber::{Bomber, BomberSetup};
use turnback_core::{Setup, Timeline};
use turnback_log::{DataFolder, Disk, Log, transcribe};
use turnback_ui::{App, Entry, theme};

/// The log of a match between hunters, up to the moment with the most fire on the field.
fn fiercest_moment(choices: &[(&str, &str)]) -> Result<Vec<u8>, Box<dyn Error>> {
    let setup = BomberSetup::from_choices(choices, &Disk)?;
    let players = vec!["hunter"; setup.players.into()];
    let mut game = Lockstep::start(&turnback_bomber::kit(), &setup, 1, &players);
    let mut timeline = Timeline::<Bomber>::new(setup, 1)?;
    let mut fiercest = (0, timeline.clone());
    while let Some(action) = game.decide().filter(|_| timeline.state().step() < 20_000) {
        game.apply(&action)?;
        timeline.append(action)?;
        let fire = game.state().world().round.flames.iter().flat_map(|flame| flame.cells()).count();
        if fire > fiercest.0 {
            fiercest = (fire, timeline.clone());
        }
    }
    Ok(transcribe(&fiercest.1, &players))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (games, mut criterion) =
        (turnback_desktop::games(), Criterion::default().configure_from_args());
    for (name, choices) in
        [("home", None), ("arena", Some(("players", "4"))), ("classic", Some(("rules", "classic")))]
    {
        let home = tempfile::tempdir()?;
        let mut first = None;
        if let Some(choice) = choices {
            let path = home.path().join("match.jsonl");
            std::fs::write(&path, fiercest_moment(&[choice])?)?;
            first = Some(Entry::open_log(&games, &Log::open(&path)?, &[], drop)?);
        }
        let ctx = Context::default();
        theme::install(&ctx);
        let mut app = App::new(&ctx, &games, DataFolder::new(home.path()), first)?;
        let frame = |app: &mut App| {
            let screen =
                Rect::from_min_size(egui::Pos2::ZERO, vec2(1920.0, 1080.0) / ctx.zoom_factor());
            let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
            let mut output = ctx.run_ui(input, |ui| app.show(ui));
            let triangles =
                ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
            output.drop_without_applying_deltas();
            triangles
        };
        criterion
            .bench_function(&format!("frame/{name}"), |bencher| bencher.iter(|| frame(&mut app)));
    }
    Ok(())
}
