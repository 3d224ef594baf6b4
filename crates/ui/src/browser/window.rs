//! The app in a page, which `apps/web` has loaded.

#[path = "mirror.rs"]
mod mirror;

use egui::output::IMEOutput;
use egui::{Context, FullOutput, OutputCommand, RawInput};
use mirror::Mirror;
use turnback_client::Invitation;
use turnback_core::Problem;
use turnback_storage::{DataFolder, load_files};
use wasm_bindgen::prelude::*;

use crate::speaker::Speaker;
use crate::state::{AppAction, FollowUp, OnlineAction};
use crate::{App, WindowGames, theme};

#[wasm_bindgen(module = "/src/browser/window.js")]
extern "C" {
    #[wasm_bindgen(js_name = isWorker)]
    fn is_worker() -> bool;
    fn canvas() -> JsValue;
    /// The address of the server that has served the page, if one has.
    #[wasm_bindgen(js_name = ownSite)]
    fn own_site() -> Option<String>;
    /// Any invitation in the page's own address.
    fn link() -> Option<String>;
    #[wasm_bindgen(js_name = copyWithoutHttps)]
    fn copy_without_https(text: &str);
    /// Tells the loader of `drawn`, `panicked` or `undrawable`.
    fn report(what: &str, detail: &str);
}

struct Tab {
    app: App,
    mirror: Mirror,
    speaker: Speaker,
    /// Where the text that is being edited was last seen.
    editing: Option<IMEOutput>,
    has_drawn: bool,
}

/// Starts the app in the page, or the bots in its worker, and returns at once.
pub fn run(games: &WindowGames) {
    std::panic::set_hook(Box::new(|panic| report("panicked", &panic.to_string())));
    if is_worker() {
        return turnback_runtime::think_for_the_page(games.games.clone());
    }
    wasm_bindgen_futures::spawn_local(start(games.clone()));
}

async fn start(games: WindowGames) {
    let (failures, mut failure) = tokio::sync::watch::channel(None);
    load_files(move |now| {
        _ = failures.send_if_modified(|last| std::mem::replace(last, now) != *last);
    })
    .await;
    let create = move |context: &eframe::CreationContext| {
        theme::install(&context.egui_ctx);
        let app = App::new(&context.egui_ctx, &games, DataFolder::of_user(), None)?;
        let store = app.store.clone();
        if let Some(site) = own_site().and_then(|site| Invitation::server(&site).ok()) {
            store.dispatch(AppAction::Online(OnlineAction::ServedBy(site))).ok();
        }
        link().inspect(|link| app.follow(link));
        wasm_bindgen_futures::spawn_local(async move {
            while failure.changed().await.is_ok() {
                store.dispatch(AppAction::Done(FollowUp::Storing(failure.borrow().clone()))).ok();
            }
        });
        let tab = Tab {
            app,
            mirror: Mirror::new(&context.egui_ctx),
            speaker: Speaker::new(),
            editing: None,
            has_drawn: false,
        };
        Ok(Box::new(tab) as Box<dyn eframe::App>)
    };
    // Dithering costs a phone more than it is worth on flat colours.
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    let runner = eframe::WebRunner::new();
    let started = runner.start(canvas().unchecked_into(), options, Box::new(create));
    if let Err(error) = started.await {
        report("undrawable", &error.as_string().unwrap_or_default());
    }
}

impl eframe::App for Tab {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.extend(self.mirror.requests());
        if !std::mem::take(&mut input.dropped_files).is_empty() {
            let remedy = "Use Open a log or Open a folder, on Home, or Open in Setup.";
            let problem = Problem::new("a file cannot be dropped on this page", remedy);
            self.app.store.complain(problem);
        }
    }

    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.app.keep_up(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        self.app.play_sounds(&self.speaker);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                copy_without_https(text);
            }
        }
        // A field that is out of sight for a moment must not put a phone's keyboard away.
        self.editing =
            output.platform_output.ime.or(self.editing).filter(|_| ctx.text_edit_focused());
        output.platform_output.ime = self.editing;
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.mirror.show(&tree, ctx.zoom_factor());
        }
        if !std::mem::replace(&mut self.has_drawn, true) {
            report("drawn", "");
        }
    }
}
