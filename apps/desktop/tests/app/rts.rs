use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use tempfile::tempdir;
use turnback_core::{Seat, Viewer};
use turnback_rts::{Kind, Rts, RtsView};

use super::*;

fn saved_view(home: &Path) -> Option<RtsView> {
    Some(last_saved::<Rts>(home)?.state().view(Viewer::Seat(Seat(0))))
}

fn right_click(user: &mut User, pos: Pos2) {
    user.0.hover_at(pos);
    for pressed in [true, false] {
        user.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    user.0.step();
}

#[test]
fn a_person_builds_orders_units_about_and_sees_their_directives() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play RTS").types("Seed", "4").starts().clicks("Speed of play").clicks("Speed 4×");
    user.waits_until("the first turn", |_| {
        saved_view(home.path()).is_some_and(|view| view.turn > 0)
    });
    user.clicks("Build a scout").clicks("Select 6 idle");
    let small_map = user.0.get_by_label("Small map").rect();
    let view = saved_view(home.path()).unwrap();
    let (pile, side) = (view.piles[0].cell, f32::from(view.walls.size().0));
    right_click(
        &mut user,
        small_map.lerp_inside(egui::vec2(f32::from(pile.x) + 0.5, f32::from(pile.y) + 0.5) / side),
    );
    user.waits_until("a scout and a deposit", |_| {
        saved_view(home.path()).is_some_and(|view| {
            view.sides[0].tally.earned > 750
                && view.living(Seat(0)).any(|unit| unit.kind == Kind::Scout)
        })
    });
    user.presses(Key::F12)
        .clicks("Tab: State")
        .sees("Directives")
        .0
        .get_by_label("Directives")
        .click();
    user.sees("Blue worker 2").sees("gather at").sees("MOVE");
}

#[test]
fn a_match_between_bots_is_watched_from_either_fog_and_ends_in_a_chart() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play RTS")
        .seats("Blue", "Raider")
        .0
        .get_by_role_and_label(Role::Slider, "Seconds")
        .set_value_accesskit(2.0);
    user.0.step();
    user.starts()
        .clicks("Red's fog")
        .clicks("Show the map")
        .sees("Show the result")
        .sees("Rematch");
}

#[test]
fn an_outside_bot_that_is_not_listening_is_reported() {
    let (home, closed) = (
        tempdir().unwrap(),
        std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap(),
    );
    let mut user = User::opens(home.path());
    user.clicks("Play RTS")
        .seats("Red", "Outside bot")
        .types("Red", "tcp:nowhere")
        .clicks("Start")
        .sees("is no host and port");
    user.types("Red", &format!("tcp:{closed}")).starts().sees("no bot answers at");
}
