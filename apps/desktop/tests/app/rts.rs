use egui::{Event, Key, Modifiers, PointerButton, Pos2, Shape};
use serde_json::json;
use tempfile::tempdir;
use turnback_core::{Seat, Viewer};
use turnback_grid::Cell;
use turnback_rts::{Kind, Rts, RtsView, Unit};

use super::*;

fn saved_view(home: &Path) -> Option<RtsView> {
    Some(last_saved::<Rts>(home)?.state().view(Viewer::Seat(Seat(0))))
}

/// The tiles of [`plays_at_close_quarters`].
const SIDE: i16 = 40;
const PILE: Cell = Cell::new(3, 1);
const POST: Cell = Cell::new(1, 4);

/// Starts a match on a large map, in whose corner the bases are within a shot of each other.
fn plays_at_close_quarters(home: &Path, opponent: &str) -> User {
    let object = |kind, at: Cell| json!({"type": kind, "point": true, "x": at.x, "y": at.y});
    let objects = [
        object("base", Cell::new(3, 3)),
        object("base", Cell::new(5, 3)),
        object("large_resource", PILE),
    ];
    let walls = vec![0; (SIDE * SIDE) as usize];
    let map = json!({
        "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": 1, "tileheight": 1,
        "layers": [
            {"name": "blocked", "type": "tilelayer", "width": SIDE, "height": SIDE, "data": walls},
            {"name": "objects", "type": "objectgroup", "objects": objects},
        ],
    });
    std::fs::create_dir_all(home.join("maps/rts")).unwrap();
    std::fs::write(home.join("maps/rts/corner.json"), map.to_string()).unwrap();
    let mut user = User::opens(home);
    user.clicks("Play RTS")
        .types("Seed", "4")
        .picks("Map", "Corner")
        .seats("Red", opponent)
        .starts();
    user.waits_until("the first turn", |_| saved_view(home).is_some_and(|view| view.turn > 0));
    user
}

fn on_the_small_map(user: &User, cell: Cell) -> Pos2 {
    let middle = egui::vec2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5);
    user.0.get_by_label("Small map").rect().lerp_inside(middle / f32::from(SIDE))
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
fn orders_and_a_rally_point_that_are_given_in_a_pause_go_out_when_it_ends() {
    let home = tempdir().unwrap();
    let mut user = plays_at_close_quarters(home.path(), "Gatherer");
    user.clicks("Speed of play")
        .clicks("Speed 4×")
        .presses(Key::P)
        .waits_until("a hint", |user| user.is_drawn("You can give orders while paused"));
    let pile = on_the_small_map(&user, PILE);
    right_click(user.presses(Key::N), pile);
    user.hears("order").sees("Select 0 idle").presses(Key::Z).presses(Key::X).presses(Key::B);
    let post = on_the_small_map(&user, POST);
    user.taps(post);
    user.waits_until("a note", |user| user.is_drawn("Your orders go out when play resumes"));
    assert!(saved_view(home.path()).unwrap().units.iter().all(|unit| unit.orders().is_empty()));

    user.presses(Key::P).hears("ready").waits_until("the rally", |_| {
        let view = saved_view(home.path()).unwrap();
        view.living(Seat(0)).any(|unit| unit.kind == Kind::Worker && unit.cell == POST)
    });
    let view = saved_view(home.path()).unwrap();
    let is_hauling =
        |unit: &&Unit| unit.orders().iter().any(|it| it.directive.goal() == Some(PILE));
    assert_eq!(view.living(Seat(0)).filter(is_hauling).count(), 6);
    // The new worker and the scout.
    user.sees("Select 2 idle");
}

#[test]
fn a_group_is_kept_under_a_digit_and_the_idle_key_goes_through_its_units() {
    let home = tempdir().unwrap();
    let mut user = plays_at_close_quarters(home.path(), "Gatherer");
    let shows = |user: &mut User, text: &str| {
        user.waits_until(text, |it| it.is_drawn(text));
    };
    user.presses(Key::P).presses(Key::N).clicks("Make a group").sees("Group 1, of 6");
    shows(user.presses(Key::N), "Blue worker 2");
    shows(user.presses(Key::N), "Blue worker 3");
    // With Shift, the key of a digit types something else.
    user.0.event(Event::Key {
        key: Key::Questionmark,
        physical_key: Some(Key::Num7),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::SHIFT,
    });
    shows(user.sees("Group 7, of 1").presses(Key::Num1), "6 units");
    shows(user.presses(Key::Num7), "Blue worker 3");
    shows(user.clicks("Group 1, of 6"), "6 units");
    shows(user.clicks("Blue worker 5"), "Health 10 of 10");
}

#[test]
fn an_attack_out_of_the_window_raises_an_alert_that_leads_there() {
    let home = tempdir().unwrap();
    let mut user = plays_at_close_quarters(home.path(), "Raider");
    let far_off = on_the_small_map(&user, Cell::new(SIDE - 1, SIDE - 1));
    user.taps(far_off);
    user.hears("alarm").sees("Your base is under attack").presses(Key::P).sees("Resume");
    user.presses(Key::Space).waits_until("no alert", |user| !user.can_see("under attack"));
    user.taps(far_off);
    user.clicks("Your base is under attack");
    user.waits_until("no alert", |user| !user.can_see("under attack"));
}

#[test]
fn setup_shows_no_base_and_a_match_between_bots_is_watched_from_either_fog() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    let has_a_red_base = |user: &User| {
        let red = egui::Color32::from_rgb(0xff, 0x64, 0x55);
        let mut shapes = user.0.output().shapes.iter().map(|it| &it.shape);
        shapes.any(|it| matches!(it, Shape::Path(it) if it.fill == red && it.points.len() == 6))
    };
    user.clicks("Play RTS").seats("Blue", "Gatherer");
    user.waits_until("the map", |user| user.is_drawn("Bases and crystal are not shown"));
    assert!(!has_a_red_base(&user));
    user.starts().presses(Key::P).waits_until("both bases", has_a_red_base);
    user.clicks("Blue's fog").waits_until("one base", |user| !has_a_red_base(user));
    user.clicks("Red's fog").waits_until("the other", has_a_red_base);
}

#[test]
fn a_match_ends_in_a_chart() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play RTS")
        .seats("Blue", "Raider")
        .0
        .get_by_role_and_label(Role::Slider, "Seconds")
        .set_value_accesskit(1.0);
    user.0.step();
    user.starts().sees("Rematch").waits_until("the chart", |user| user.is_drawn("In the bank"));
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
