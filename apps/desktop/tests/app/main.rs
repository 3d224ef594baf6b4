//! The whole app but for its window, driven by the labels of its controls.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod adventure;
mod bang;
mod bomber;
mod cards;
mod career;
mod coach;
mod debugger;
mod lab;
mod launch;
mod matches;
mod menus;
mod online;
mod rewinding;
mod rts;
mod sound;
mod stored;
mod studio;
mod trouble;
mod workshop;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Event, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use turnback_core::{Game, Timeline};
use turnback_rules::{Games, erase};
use turnback_runtime::Log;
use turnback_storage::DataFolder;
use turnback_ui::{App, Sound, WindowGames, theme};

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

/// The app, and the names of the sounds that it has made.
struct User(Harness<'static, Option<App>>, Heard);

type Heard = Rc<RefCell<Vec<&'static str>>>;

impl User {
    fn opens(home: &Path) -> Self {
        Self::opens_with(home, turnback_desktop::games())
    }

    fn opens_with(home: &Path, games: WindowGames) -> Self {
        let folder = DataFolder::new(home);
        let heard = Heard::default();
        let ear = heard.clone();
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let new = || App::new(ui.ctx(), &games, folder.clone(), None).unwrap();
            let app = app.get_or_insert_with(new);
            app.show(ui);
            ear.borrow_mut().extend(app.sounds().iter().map(Sound::name));
        };
        let builder =
            Harness::builder().with_size([1024.0, 700.0]).with_context_setup(theme::install);
        Self(builder.build_ui_state(show, None), heard)
    }

    /// Draws frames until something holds. The app's own threads decide when that is.
    #[track_caller]
    fn waits_until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        self.0.step();
        while !holds(self) {
            assert!(began.elapsed() < PATIENCE, "never saw {what}, only {:?}", self.labels());
            std::thread::yield_now();
            self.0.step();
        }
        self
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.0.query_all_by_label_contains("").map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value())).collect()
    }

    fn can_see(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether a text is drawn, whatever a screen reader is told of it.
    fn is_drawn(&self, text: &str) -> bool {
        let mut shapes = self.0.output().shapes.iter();
        shapes.any(|it| matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == text))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.waits_until(text, |user| user.can_see(text))
    }

    /// Waits for a sound, and forgets all that it has heard.
    #[track_caller]
    fn hears(&mut self, sound: &str) -> &mut Self {
        self.waits_until(sound, |user| user.1.borrow().contains(&sound)).1.take();
        self
    }

    #[track_caller]
    fn clicks(&mut self, label: &str) -> &mut Self {
        // A new menu or banner is measured in one frame, and is in its place in the next.
        self.sees(label).0.run_steps(2);
        let began = Instant::now();
        // The app's threads may change the page in the very frame of the click, which then misses.
        loop {
            let button = self.0.get_by_role_and_label(Role::Button, label);
            let (id, place) = (button.accesskit_node().locate(), button.rect().center());
            if !self.0.ctx.content_rect().contains(place) {
                assert!(began.elapsed() < PATIENCE, "{label} is out of reach");
                self.scrolls_to(label);
                continue;
            }
            self.taps(place);
            let now = self.0.query_all_by_role_and_label(Role::Button, label).next();
            if now.is_none_or(|button| button.accesskit_node().locate() == id) {
                self.0.step();
                return self;
            }
        }
    }

    /// Clicks at a place within one frame.
    fn taps(&mut self, pos: egui::Pos2) {
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        let click =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.0.input_mut().events.extend([Event::PointerMoved(pos)].into_iter().chain(click));
        self.0.step();
    }

    /// Clicks whatever has some words in its label.
    fn clicks_on(&mut self, words: &str) -> &mut Self {
        self.sees(words).0.run_steps(4);
        self.0.get_by_label_contains(words).click();
        self.0.run_steps(4);
        self
    }

    fn scrolls_to(&mut self, label: &str) -> &mut Self {
        self.sees(label).0.get_by_role_and_label(Role::Button, label).scroll_to_me();
        self.0.run_steps(4);
        self
    }

    fn presses(&mut self, key: egui::Key) -> &mut Self {
        // A question takes no key until there has been time to read it.
        self.0.run_steps(2);
        self.0.key_press(key);
        self.0.step();
        self
    }

    /// Has a key go down or come up in the next frame.
    fn holds(&mut self, key: egui::Key, pressed: bool) -> &mut Self {
        let modifiers = egui::Modifiers::NONE;
        let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.0.input_mut().events.push(event);
        self
    }

    fn types(&mut self, field: &str, text: &str) -> &mut Self {
        self.waits_until(field, |user| {
            user.0.query_by_role_and_label(Role::TextInput, field).is_some()
        });
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.0.step();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.0.step();
        self
    }

    /// Replaces the text of an editor of several lines.
    fn rewrites(&mut self, editor: &str, text: &str) -> &mut Self {
        self.sees(editor).0.run_steps(2);
        self.0.get_by_role_and_label(Role::MultilineTextInput, editor).focus();
        self.0.step();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.get_by_role_and_label(Role::MultilineTextInput, editor).type_text(text);
        self.0.step();
        self
    }

    fn text_of(&self, editor: &str) -> String {
        self.0.get_by_role_and_label(Role::MultilineTextInput, editor).value().unwrap()
    }

    fn picks(&mut self, menu: &str, item: &str) -> &mut Self {
        self.sees(menu).0.get_by_role_and_label(Role::ComboBox, menu).click();
        self.clicks(item)
    }

    fn seats(&mut self, seat: &str, player: &str) -> &mut Self {
        self.picks(seat, &format!("Seat {player}"))
    }

    /// A seed that Setup has rolled is replaced, so that a test plays the same match in every run.
    fn starts(&mut self) -> &mut Self {
        let seed = self.sees("Seed").0.get_by_role_and_label(Role::TextInput, "Seed").value();
        if seed.is_some_and(|seed| seed.len() > 4) {
            self.types("Seed", "1");
        }
        self.clicks("Start").sees("Timeline")
    }

    fn drags_timeline_to(&mut self, step: usize) -> &mut Self {
        self.0.get_by_role_and_label(Role::Slider, "Timeline").set_value_accesskit(step as f64);
        self.0.step();
        self
    }
}

/// One game alone, on the plain screen.
fn only<G: Game>(kit: turnback_ai::Kit<G>) -> WindowGames {
    WindowGames::new(Games::new(&[erase(kit)], turnback_runtime::MEANS))
}

/// The match that was played last, as its log has it.
fn last_saved<G: Game>(home: &Path) -> Option<Timeline<G>> {
    let saved = turnback_runtime::saved_matches(&DataFolder::new(home)).next()?;
    Some(Log::open(&saved.path).unwrap().replay().unwrap().timeline)
}
