//! Bang!'s screen: seats around a felt, a hand of cards, and the account beside them.

mod cards;
mod choices;
mod events;
mod felt;
mod icons;
mod journal;
mod layout;
mod motion;
mod plates;
mod playback;
mod portrait;
mod posters;
mod prompt;
mod scene;
mod workshop;

use choices::Choices;
use egui::{Color32, Painter, Pos2, Rect, Ui};
use layout::Layout;
use playback::Playback;
use scene::Scene;
use turnback_bang::{Bang, BangView};
use turnback_core::Seat;
use turnback_ui::theme::rgb;
use turnback_ui::{Human, Screen, Table};
pub use workshop::CardShop;

#[derive(Default)]
pub struct BangScreen {
    playback: Option<Playback>,
    choices: Choices,
    shows_journal: bool,
}

impl Screen<Bang> for BangScreen {
    const HELP: &[(&str, &str)] = &[
        (
            "The aim",
            "The Sheriff and the Deputies must eliminate every Outlaw and Renegade. The Outlaws must eliminate the Sheriff. The Renegade must be the last one standing. Only the Sheriff's role is shown, so watch who shoots whom. Your own role is at the top right, or under Role and story.",
        ),
        (
            "Your turn",
            "You draw 2 cards, and then play as many as you like, but only one BANG!. Click a card that is lit, and then its target. At the end you may keep only as many cards as you have life, which the bullets show.",
        ),
        (
            "Distance",
            "Your neighbours are at distance 1, theirs at 2, and so on. You can shoot as far as your reach: 1, or that of your weapon. Blue cards, such as weapons, stay in front of you.",
        ),
        (
            "Under fire",
            "When you are shot at you may play Missed!, and on your last life a Beer. If you have no answer, the table passes for you. To check is to turn up the top card of the deck and look at its suit.",
        ),
        (
            "Good to know",
            "Point at any card or player, or hold a finger on it, to read about it. Whoever eliminates an Outlaw draws 3 cards, and a Sheriff who eliminates a Deputy loses every card. Bot pace, in Settings, sets how fast the cards move.",
        ),
        (
            "Expansions",
            "A green card waits on your table for a turn, and is then used up with a click. An event holds for everyone until the Sheriff's next turn; it lies left of the deck, and the coming one on the right. A ghost plays on, with no life to lose. Whatever is dimmed does nothing for now.",
        ),
        (
            "Credit",
            "This is an unofficial version of BANG!, designed by Emiliano Sciarra and published by dV Giochi.",
        ),
    ];
    const ACTION: Option<&str> = Some("choose, or skip ahead");
    const SETS_THE_PACE: bool = true;

    fn seat_colour(seat: Seat) -> Color32 {
        let colours =
            [0x4f9fe0, 0xe0654f, 0xe6b93f, 0x9c7be0, 0x5fbf8a, 0xe58bb8, 0xe58f3f, 0x8fa3ad];
        rgb(colours[seat.index() % colours.len()])
    }

    fn paint_cover(painter: &Painter, rect: Rect) {
        posters::paint_cover(painter, rect);
    }

    fn paint_still(painter: &Painter, rect: Rect, view: &BangView) {
        posters::paint_line_up(painter, rect, view);
    }

    fn show(&mut self, ui: &mut Ui, table: &Table<Bang>) {
        let playback = self.playback.get_or_insert_with(|| Playback::new(table));
        playback.advance(table, ui.ctx());
        let human = table.mover();
        let chooser =
            human.filter(|_| playback.has_caught_up() && playback.view().forced_pass().is_none());
        self.choices.reset_unless(
            table.seen.prompt.filter(|_| chooser.is_some()),
            ui.input(|input| input.time),
        );

        let painter = ui.painter().clone();
        let layout = Layout::new(&painter, ui.max_rect(), playback.view());
        let mut scene = Scene::new(ui, &layout, table, playback, &self.choices);
        felt::show(&mut scene);
        events::show(&mut scene);
        plates::show(&mut scene);
        cards::show_hand(&mut scene);
        let wants_to_skip = prompt::show(&mut scene, human.is_some());
        motion::paint(&scene);
        let pressed = scene.finish();
        journal::show(ui, &layout, playback, &mut self.shows_journal);

        if let Some(human) = chooser {
            if let Some(play) = self.choices.steer(ui, pressed, &human.pad, playback.view()) {
                human.play(play);
            }
        } else if wants_to_skip || table.humans.iter().any(presses_action) {
            playback.skip();
            ui.ctx().request_repaint();
        }
        if let Some(human) = human
            && let Some(pass) = playback.pass_that_is_due(ui.ctx())
        {
            human.play(pass);
        }
    }

    fn has_caught_up(&self) -> bool {
        self.playback.as_ref().is_some_and(Playback::has_caught_up)
    }

    fn banner_top(stage: Rect) -> Pos2 {
        Layout::banner_top(stage)
    }
}

fn presses_action(human: &Human<Bang>) -> bool {
    human.pad.pressed.contains(&turnback_ui::Button::Action)
}
