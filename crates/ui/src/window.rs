//! The native window, and what to tell someone whose computer cannot open one.

use std::cell::Cell;
use std::panic;

use egui::ViewportBuilder;
use turnback_core::{Problem, catch_panic};
use turnback_storage::DataFolder;

use crate::WindowGames;
use crate::app::{CRAMPED, ROOMY};
use crate::speaker::Speaker;
use crate::{App, Opened, theme};

/// Opens the window at Home, in a match or at a link, and returns when it has been closed.
pub fn run(
    games: &WindowGames,
    folder: DataFolder,
    first: Option<Opened>,
    link: Option<&str>,
) -> Result<(), Problem> {
    let viewport = ViewportBuilder::default()
        .with_title("Turnback")
        .with_app_id("turnback")
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../icon.png")).unwrap_or_default(),
        )
        .with_inner_size(ROOMY)
        .with_min_inner_size(CRAMPED);
    let options = eframe::NativeOptions { viewport, ..Default::default() };

    // The window library panics when a system library is missing. That is no news for a bug
    // report, so panics are silent until the window is up.
    let usual_hook = Cell::new(Some(panic::take_hook()));
    panic::set_hook(Box::new(|_| ()));
    let restore_hook = || usual_hook.take().map(panic::set_hook).is_some();
    let create = |context: &eframe::CreationContext| {
        restore_hook();
        theme::install(&context.egui_ctx);
        let app = App::new(&context.egui_ctx, games, folder, first)?;
        link.inspect(|link| app.follow(link));
        Ok(Box::new(Window { app, speaker: Speaker::new() }) as Box<dyn eframe::App>)
    };
    let ended = catch_panic(|| eframe::run_native("Turnback", options, Box::new(create)));
    let never_opened = restore_hook();
    let describe = |error| match error {
        eframe::Error::NoGlutinConfigs(..) => "OpenGL is not available".to_owned(),
        other => other.to_string(),
    };
    match ended.and_then(|ran| ran.map_err(describe)) {
        Ok(()) => Ok(()),
        Err(detail) if never_opened => Err(explain(&detail)),
        Err(detail) => Err(Problem::new(
            format_args!("the window failed: {detail}"),
            "Start again and choose Continue.",
        )),
    }
}

fn explain(detail: &str) -> Problem {
    // The library's errors begin with a place in its own source, which helps no player.
    let detail = detail
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(detail, |it| it.1);
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let remedy = if !cfg!(target_os = "linux") {
        "Check that the graphics driver offers OpenGL."
    } else if !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        "There is no display. Start it from a graphical desktop, or play in a terminal with `turnback`."
    } else {
        "Check that the display is running, and that the window libraries are installed. On Debian or Ubuntu: \
         sudo apt-get install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libglx-mesa0 \
         libgl1-mesa-dri"
    };
    Problem::new(format_args!("no window could be opened: {detail}"), remedy)
}

struct Window {
    app: App,
    speaker: Speaker,
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.app.keep_up(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        self.app.play_sounds(&self.speaker);
    }
}
