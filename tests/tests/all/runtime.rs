//! Sessions on tokio's paused clock, on which a wait takes no real time.

use std::fs;
use std::marker::PhantomData;
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded, unbounded};
use tempfile::{TempDir, tempdir};
use tokio::time::{advance, sleep};
use turnback_ai::{Kit, Sight};
use turnback_bomber::Bomber;
use turnback_core::{Control, Game, GameState, Mode, Position, Seat, Store};
use turnback_host::{Host, Input, Pace, Policy};
use turnback_rules::{AnyMove, MatchAction, erase};
use turnback_runtime::{
    HostProjection, Log, Plan, Ready, SaveStatus, Session, Stopwatch, saved_matches,
};
use turnback_storage::DataFolder;
use turnback_tests::{Race, Scripted, TURN_MILLIS};

const RESUME: Control = Control::Resume { lead_in: Duration::ZERO };
const PACE_MILLIS: u64 = 500;

struct Running<G: Game> {
    host: HostProjection,
    session: Session,
    statuses: Receiver<SaveStatus>,
    home: TempDir,
    game: PhantomData<G>,
}

fn start<G: Game>(kit: &Kit<G>, players: [&str; 2], home: TempDir) -> Running<G> {
    let plan =
        Plan { seed: Some(1), choices: Vec::new(), players: players.map(String::from).into() };
    let ready = Ready::planned(&*erase(kit.clone()), &plan, &DataFolder::new(home.path())).unwrap();
    let pace = Pace::PerMove(Duration::from_millis(PACE_MILLIS));
    let policy = Policy { pace, catch_up: Duration::from_millis(100), ..Policy::default() };
    let (store, _) = Store::new(Host::new(ready.game.clone(), &ready.players, policy));
    let stopwatch = Stopwatch::start();
    let host = store.project(Host::clone, move |input| (stopwatch.now(), input));

    let (report, statuses) = unbounded();
    let on_save = Box::new(move |status| drop(report.send(status)));
    let session = Session::start(host.clone(), stopwatch, ready, on_save);
    host.dispatch(Input::Resume).unwrap();
    Running { host, session, statuses, home, game: PhantomData }
}

fn race(players: [&str; 2]) -> Running<Race> {
    start(&turnback_tests::kit(), players, tempdir().unwrap())
}

fn bomber(players: [&str; 2]) -> Running<Bomber> {
    start(&turnback_bomber::kit(), players, tempdir().unwrap())
}

async fn wait(millis: u64) {
    sleep(Duration::from_millis(millis)).await;
}

/// What would be found if the process were killed now.
fn on_disk<G: Game>(home: &TempDir) -> GameState<G> {
    let saved = saved_matches(&DataFolder::new(home.path())).next().unwrap();
    Log::open(&saved.path).unwrap().replay().unwrap().timeline.state().clone()
}

impl<G: Game> Running<G> {
    fn state(&self) -> GameState<G> {
        self.host.get().game().typed().state().clone()
    }

    fn position(&self) -> Position {
        self.host.get().game().position()
    }

    fn control(&self, control: Control) {
        self.host.dispatch(control.into()).unwrap();
    }

    fn play(&self, play: G::Move) {
        let prompt = self.host.get().game().prompt(Seat(0)).unwrap();
        let answer = MatchAction::Answer(Seat(0), prompt, AnyMove::new::<G>(play));
        self.host.dispatch(Input::Match(answer)).unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn the_clock_ticks_60_times_a_second_without_drift_and_not_at_all_when_paused() {
    let game = bomber(["human", "human"]);
    wait(30_008).await;
    assert_eq!(game.state().ticks().0, 1800);
    game.control(Control::Pause);
    wait(5000).await;
    game.control(RESUME);
    wait(1008).await;
    assert_eq!(game.state().ticks().0, 1860);
}

#[tokio::test(start_paused = true)]
async fn a_short_hiccup_is_made_up_for_and_a_long_sleep_is_not() {
    let game = bomber(["human", "human"]);
    wait(8).await;
    advance(Duration::from_millis(80)).await;
    wait(20).await;
    assert_eq!(game.state().ticks().0, 6);
    advance(Duration::from_hours(1)).await;
    wait(1).await;
    assert_eq!(game.state().ticks().0, 7);
}

#[tokio::test(start_paused = true)]
async fn a_lead_in_holds_the_game_and_a_replay_runs_at_its_pace() {
    let game = bomber(["human", "robot"]);
    game.control(Control::Pause);
    game.control(Control::Resume { lead_in: Duration::from_millis(990) });
    wait(3008).await;
    let end = game.state();
    assert_eq!(end.ticks().0, 120);

    game.control(Control::REPLAY);
    wait(1008).await;
    assert_eq!(game.state().ticks().0, 60);
    wait(2000).await;
    assert_eq!((game.state(), game.position().mode), (end, Mode::Paused));
}

#[tokio::test(start_paused = true)]
async fn bots_play_a_real_time_match_that_is_saved_as_it_goes_and_replays_exactly() {
    let game = bomber(["hunter", "hunter-easy"]);
    for _ in 0..7 {
        wait(930).await;
        assert!(game.state().ticks().since(on_disk::<Bomber>(&game.home).ticks()).0 <= 30);
    }
    let end = game.state();
    assert!(end.step() > end.ticks().0 as usize + 10);
    game.session.close().await;
    assert_eq!(&on_disk(&game.home), game.host.get().game().typed::<Bomber>().state());
}

#[tokio::test(start_paused = true)]
async fn a_bot_answers_at_its_pace_and_every_move_is_saved_at_once() {
    let game = race(["human", "one"]);
    game.play(3);
    wait(PACE_MILLIS - 10).await;
    assert_eq!(on_disk::<Race>(&game.home).world().total, 3);
    wait(20).await;
    assert_eq!(on_disk::<Race>(&game.home).world().total, 4);
}

#[tokio::test(start_paused = true)]
async fn a_rewind_drops_the_move_that_a_bot_had_in_mind_and_rebuilds_its_memory() {
    let game = race(["human", "echo"]);
    for _ in 0..2 {
        game.play(1);
        wait(PACE_MILLIS + 10).await;
    }
    assert_eq!(game.state().world().total, 1 + 1 + 1 + 3);
    game.play(1);
    wait(10).await;
    game.control(Control::Seek(3));
    game.control(RESUME);
    wait(3 * PACE_MILLIS).await;
    assert_eq!((game.state().step(), game.state().world().total), (4, 1 + 1 + 1 + 3));
}

#[tokio::test(start_paused = true)]
async fn a_timer_fires_once_live_and_starts_over_after_a_pause() {
    let (game, turn) = (race(["human", "human"]), u64::from(TURN_MILLIS));
    wait(turn / 2).await;
    game.control(Control::Pause);
    game.control(RESUME);
    wait(turn - 10).await;
    assert_eq!(game.state().step(), 0);
    wait(20).await;
    assert_eq!((game.state().step(), game.state().world().turn), (1, Seat(1)));
}

#[tokio::test(start_paused = true)]
async fn a_faulty_bot_ends_its_own_match_and_no_other() {
    let sound = race(["one", "one"]);
    for (bot, cause) in
        [("broken", "out of ideas"), ("cheat", "too much"), ("cursed", "a cursed number")]
    {
        let game = race([bot, "one"]);
        wait(10 * PACE_MILLIS).await;
        assert!(game.position().crash.unwrap().contains(cause));
    }
    assert!(sound.state().outcome().is_some());
}

#[tokio::test]
async fn a_bot_that_thinks_for_ever_blocks_neither_the_store_nor_a_shutdown() {
    let ((begin, mut thinking), (_release, released)) =
        (tokio::sync::mpsc::unbounded_channel(), bounded::<u32>(0));
    let kit = turnback_tests::kit().with_bot("stuck", "", move |(), _| {
        let (begin, released) = (begin.clone(), released.clone());
        Scripted(move |_: &Sight<Race>| {
            begin.send(()).unwrap();
            released.recv().unwrap_or(1)
        })
    });
    let game = start(&kit, ["human", "stuck"], tempdir().unwrap());
    game.play(2);
    thinking.recv().await;
    game.control(Control::Seek(0));
    game.session.close().await;
    assert_eq!(on_disk::<Race>(&game.home).step(), 1);
}

#[tokio::test(start_paused = true)]
async fn play_goes_on_while_saving_fails_and_nothing_is_lost_when_it_recovers() {
    let home = tempdir().unwrap();
    let obstacle = home.path().join("matches");
    fs::write(&obstacle, "a file where the folder should be").unwrap();
    let game = start(&turnback_tests::kit(), ["one", "one"], home);
    wait(30 * PACE_MILLIS).await;
    assert!(game.state().outcome().is_some());

    fs::remove_file(obstacle).unwrap();
    wait(3000).await;
    let statuses: Vec<_> = game.statuses.try_iter().collect();
    assert!(
        matches!(&statuses[..], [Err(problem), Ok(_)] if problem.to_string().contains("not being saved"))
    );
    assert_eq!(on_disk::<Race>(&game.home), game.state());
}

#[test]
fn a_trial_expects_a_timer_and_lets_it_run_out() {
    let trial = turnback::testing::Trial::new(Race::default()).send(
        &turnback::Action::Play(Seat(0), 2),
        |next| {
            next.world = Race { total: 2, turn: Seat(1) };
            next.arms(0, TURN_MILLIS);
        },
    );
    let late = trial.timeout(0);
    trial
        .send(&late, |next| {
            next.world.turn = Seat(0);
            next.arms(0, TURN_MILLIS);
        })
        .refuses(&late, "moved on");
}
