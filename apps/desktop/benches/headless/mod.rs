//! The whole app at 1920x1080, with its frames turned into triangles that nobody draws.

use std::error::Error;
use std::path::Path;

use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use turnback_runtime::Log;
use turnback_storage::DataFolder;
use turnback_ui::{App, theme};

pub struct Window {
    ctx: Context,
    app: App,
    _home: tempfile::TempDir,
}

impl Window {
    /// At Home, or on a log.
    pub fn on(log: Option<&Path>, has_debugger: bool) -> Result<Self, Box<dyn Error>> {
        let (games, ctx, home) =
            (turnback_desktop::games(), Context::default(), tempfile::tempdir()?);
        let first =
            log.map(|path| games.open_log(&Log::open(path)?, &[], &mut drop)).transpose()?;
        theme::install(&ctx);
        let app = App::new(&ctx, &games, DataFolder::new(home.path()), first)?;
        let mut window = Self { ctx, app, _home: home };
        // The match is put in the window by another thread.
        std::thread::sleep(std::time::Duration::from_millis(20));
        let f12 = Event::Key {
            key: Key::F12,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        window.frame(if has_debugger { Vec::new() } else { vec![f12] });
        Ok(window)
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0) / self.ctx.zoom_factor());
        let input = RawInput { screen_rect: Some(screen), events, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        std::hint::black_box(
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.drop_without_applying_deltas();
    }
}
