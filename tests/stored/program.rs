//! A program on the public API as it was first released.

use std::time::Duration;

use turnback::ai::{Bot, Census, Decision, Lockstep, Sight, Subject, Weight};
use turnback::grid::{Cell, Direction, Flood, Grid};
use turnback::log::{Disk, Log, transcribe};
use turnback::serde::Serialize;
use turnback::setup::{Files, OptionKind, OptionSpec, Options, Setup};
use turnback::store::{History, Reducer, Store, Travel};
use turnback::terminal::TextScreen;
use turnback::testing::{Trial, assert_sound};
use turnback::timeline::{Answer, Control, Cursor, Mode, SeatView, Timeline};
use turnback::window::{Button, Screen, Table, egui, theme};
use turnback::{
    About, Action, Context, Dice, Effect, Game, GameState, Kit, Narrator, Outcome, Problem,
    Program, Rejection, Seat, Seats, View, Viewer, reduce, require,
};

/// Guess a hidden number in turn, against the clock.
#[turnback::value]
struct Guess {
    hidden: u32,
    top: u32,
    turn: Seat,
}

#[turnback::value]
struct Range(u32);

#[turnback::value]
struct Known {
    top: u32,
    turn: Seat,
    hidden: Option<u32>,
}

impl Setup for Range {
    fn options() -> Vec<OptionSpec> {
        vec![
            OptionSpec::new("top", OptionKind::Number(2..=9), "6")
                .described("Top", "How many numbers there are."),
        ]
    }

    fn from_options(options: &Options, _: &dyn Files) -> Result<Self, Problem> {
        Ok(Self(options.number("top")))
    }
}

impl View<Guess> for Known {
    fn of(world: &Guess, viewer: Viewer) -> Self {
        Self {
            top: world.top,
            turn: world.turn,
            hidden: (viewer == Viewer::AllSeeing).then_some(world.hidden),
        }
    }
}

impl Game for Guess {
    const NAME: &str = "guess";
    const REVISION: u32 = 1;
    const TICKS_PER_SECOND: Option<u32> = None;
    type Setup = Range;
    type Move = u32;
    type View = Known;
    type Event = u32;

    fn seats(_: &Range) -> u8 {
        2
    }
    fn start(&Range(top): &Range, cx: &mut Context<Self>) -> Self {
        cx.set_timer(0, 1000);
        Self { hidden: cx.dice().below(top), top, turn: Seat(0) }
    }
    fn awaited(&self) -> Seats {
        self.turn.into()
    }
    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        0..self.top
    }
    fn check(&self, _: Seat, &guess: &u32) -> Result<(), Rejection> {
        require(guess < self.top, "too high")
    }
    fn apply(&mut self, seat: Seat, &guess: &u32, cx: &mut Context<Self>) {
        cx.confide(seat, guess);
        self.turn = Seat(1 - seat.0);
        if guess == self.hidden {
            cx.end(Outcome::win(seat));
        }
    }
    fn timeout(&mut self, _: u32, cx: &mut Context<Self>) {
        cx.end(Outcome::DRAW);
    }
    fn audit(&self) -> Result<(), String> {
        (self.hidden < self.top).then_some(()).ok_or_else(|| "out of range".to_owned())
    }
    fn imagine(_: &Range, view: &Known, dice: &mut Dice) -> Option<Self> {
        Some(Self { hidden: dice.below(view.top), top: view.top, turn: view.turn })
    }
    fn facts(&self) -> impl Serialize {
        self.hidden
    }
}

/// Counts upwards. It is also everything else that a kit and a program can be given.
#[derive(Default)]
struct Counter(u32);

impl Bot<Guess> for Counter {
    fn think(&mut self, sight: &Sight<Guess>) -> Decision<Guess> {
        self.0 += sight.events().count() as u32;
        Decision::best(sight.offered().map(|play| Weight::new(play, play == self.0)).collect())
    }
}

impl Narrator<Guess> for Counter {
    fn play(&self, _: &Known, guess: &u32) -> Option<String> {
        Some(format!("guess {guess}"))
    }
}

impl TextScreen<Guess> for Counter {
    fn show(&self, view: &Known, about: &About) -> String {
        about.seat_name(view.turn)
    }
    fn read(&self, line: &str, _: &SeatView<Guess>) -> Result<u32, Rejection> {
        line.parse().map_err(|_| "no number".into())
    }
}

impl Screen<Guess> for Counter {
    const HELP: &[(&str, &str)] = &[("The aim", "Guess.")];
    const ACTION: Option<&str> = Some("guess");

    fn show(&mut self, ui: &mut egui::Ui, table: &Table<Guess>) {
        ui.colored_label(theme::Palette::of(ui).accent, table.player(table.seen.view.turn));
        if let Some(mover) = table.mover().filter(|it| it.pad.pressed.contains(&Button::Action)) {
            mover.play(self.0);
        }
    }
}

impl Census<Guess> for Counter {
    fn subjects(&self) -> Vec<Subject> {
        vec![Subject::rated("order", "first")]
    }
    fn begin(&mut self, _: &Guess, note: &mut dyn FnMut(usize, Seat)) {
        note(0, Seat(0));
    }
}

fn kit() -> Kit<Guess> {
    Kit::new("Guess", "Find the number.")
        .with_seat_names(&["Odd", "Even"])
        .with_secrets()
        .with_narrator(Counter(0))
        .with_census(|_| Counter(0))
        .with_bot("counter", "Counts.", |_, _| Counter(0))
        .with_mcts(50, |_| ())
        .with_opponent(|_| "counter")
}

#[test]
fn rules_run_on_plain_values() {
    let opening =
        GameState::<Guess>::start(&Range::from_choices(&[("top", "6")], &Disk).unwrap(), 1);
    assert_eq!(opening.state.world().hidden, 3);
    let [Effect::ArmTimer(timer)] = opening.output.effects[..] else { panic!("no timer") };
    assert_eq!(
        reduce(&opening.state, &Action::Timeout(timer)).unwrap().state.outcome(),
        Some(Outcome::DRAW)
    );
    Trial::from(opening.state)
        .refuses(&Action::Play(Seat(0), 6), "too high")
        .send(&Action::Play(Seat(0), 0), |next| next.world.turn = Seat(1));
    let trial = Trial::new(Guess { hidden: 1, top: 6, turn: Seat(0) }).with_timer(0, 1000);
    let late = trial.timeout(0);
    trial.send(&late, |next| next.outcome = Some(Outcome::DRAW));
    assert_sound::<Guess>(&Range(6));
}

#[test]
fn bots_play_and_a_program_is_put_together() {
    let mut game = Lockstep::start(&kit(), &Range(6), 1, &["counter", "counter"]);
    let end = game.play_until(100).unwrap();
    assert_eq!((end.step(), end.outcome()), (7, Some(Outcome::win(Seat(0)))));
    let _: fn(Program<Guess>) -> std::process::ExitCode = Program::run;
    drop(Program::new(kit()).with_screen::<Counter>().with_text_screen(Counter(0)));
}

#[test]
fn a_match_is_played_through_a_store_saved_and_wound_back() {
    let (store, effects) = Store::new(Timeline::<Guess>::new(Range(6), 1).unwrap());
    let host = store.project(Timeline::clone, |action| action);
    let (seat, changes) = (host.seat(Seat(0)), store.subscribe());
    host.control(Control::Resume { lead_in: Duration::ZERO }).unwrap();
    seat.dispatch(Answer { prompt: seat.get().prompt.unwrap(), play: 3 }).unwrap();
    assert!(changes.try_recv().is_some() && effects.try_recv().is_some());
    assert_eq!(seat.get().feed.read(&mut Cursor::default()).events, [3]);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, transcribe(&host.get(), &["human", "human"])).unwrap();
    let loaded = Log::open(file.path()).unwrap().replay::<Guess>().unwrap().timeline;
    assert_eq!(loaded.state(), host.get().state());
    host.control(Control::Seek(0)).unwrap();
    assert_eq!(
        (seat.get().position.mode, seat.get().position.step, loaded.line().tip().step()),
        (Mode::Paused, 0, 1)
    );
}

#[test]
fn any_reducer_has_a_history_and_a_grid_has_paths() {
    #[derive(Clone)]
    struct Walker(Cell);

    impl Reducer for Walker {
        type Action = Direction;
        type Effect = ();

        fn reduce(&mut self, toward: Direction, _: &mut Vec<()>) -> Result<(), Rejection> {
            self.0 = self.0.step(toward);
            Ok(())
        }
    }

    let (store, _) = Store::new(History::new(Walker(Cell::new(0, 0))));
    for travel in [Travel::Do(Direction::Right), Travel::Do(Direction::Down), Travel::Seek(1)] {
        store.dispatch(travel).unwrap();
    }
    let mut flood = Flood::default();
    flood.fill(&Grid::filled(3, 3, ()), store.state().now().0, |_, (), _| true);
    assert_eq!(flood.steps_to(Cell::new(2, 2)), Some(3));
}
