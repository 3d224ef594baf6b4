//! A game with a bug, or the wrong game, on a server in this process.

use std::sync::mpsc;
use std::time::Duration;

use tempfile::{TempDir, tempdir};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use turnback::ai::{Bot, Decision, Sight};
use turnback::{Context, Game, Kit, Problem, Rejection, Seat, Seats};
use turnback_client::{Follower, Link, Remote, RemoteAction, Ticket, connect};
use turnback_core::{Projection, Store};
use turnback_protocol::{Creation, Occupant, Request};
use turnback_rules::{AnyMove, Games};
use turnback_runtime::Log;
use turnback_server::{Config, Server};
use turnback_storage::DataFolder;
use turnback_tests::Race;

use crate::only;

/// The second seat cannot be told its moves.
#[turnback::value]
struct Blind<const REVISION: u32>(Seat);

impl<const REVISION: u32> Game for Blind<REVISION> {
    const REVISION: u32 = REVISION;
    const NAME: &str = "blind";
    type Setup = ();
    type Move = u8;
    type View = Self;
    type Event = ();

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self(Seat(0))
    }
    fn awaited(&self) -> Seats {
        self.0.into()
    }
    fn candidates(&self, seat: Seat) -> impl Iterator<Item = u8> {
        assert_eq!(seat, Seat(0), "a blind spot");
        0..1
    }
    fn check(&self, _: Seat, _: &u8) -> Result<(), Rejection> {
        Ok(())
    }
    fn apply(&mut self, _: Seat, _: &u8, _: &mut Context<Self>) {
        self.0 = Seat(1);
    }
}

pub struct Running {
    url: String,
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl Running {
    pub async fn start(data: &TempDir, games: &Games) -> Self {
        let mut config = Config::new(([127, 0, 0, 1], 0).into(), data.path());
        config.bot_pace = Duration::ZERO;
        let server = Server::bind(config, games.clone()).await.unwrap();
        let stop = CancellationToken::new();
        Self { url: server.url(), task: tokio::spawn(server.run(stop.clone())), stop }
    }

    pub async fn stop(self) {
        self.stop.cancel();
        self.task.await.unwrap();
    }
}

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Guest {
    pub remote: Projection<Remote, RemoteAction>,
    games: Games,
    home: TempDir,
    _link: tokio_util::task::AbortOnDropHandle<()>,
}

impl Guest {
    /// It says at once that it is ready.
    pub fn enters(server: &Running, games: &Games, first: Request) -> Self {
        let remote = Store::new(Remote::default()).0.project(Remote::clone, |it| it);
        let home = tempdir().unwrap();
        let own = games.clone();
        let suits = move |lobby: &_| turnback_protocol::Lobby::game_among(lobby, &own).map(drop);
        let link =
            connect(remote.clone(), server.url.clone(), first, DataFolder::new(home.path()), suits);
        remote.dispatch(Request::Ready(true).into()).unwrap();
        let link = tokio_util::task::AbortOnDropHandle::new(tokio::spawn(link));
        Self { remote, games: games.clone(), home, _link: link }
    }

    pub fn creates(server: &Running, games: &Games, players: &[&str]) -> Self {
        let creation = Creation {
            game: games[0].about().name.into(),
            name: "Ann".into(),
            players: players.iter().map(ToString::to_string).collect(),
            ..Creation::default()
        };
        Self::enters(server, games, Request::Create(creation.into()))
    }

    pub fn tickets(&self) -> Vec<Ticket> {
        Ticket::all(&DataFolder::new(self.home.path()))
    }

    pub async fn finds<T>(&self, find: impl Fn(Remote) -> Option<T>) -> T {
        let mut changes = self.remote.subscribe();
        let finding = async {
            loop {
                if let Some(found) = find(self.remote.get()) {
                    return found;
                }
                changes.recv().await;
            }
        };
        let found = tokio::time::timeout(PATIENCE, finding).await;
        found.unwrap_or_else(|_| panic!("{:?}", (self.remote.get().link, self.remote.get().lobby)))
    }

    pub async fn farewell(&self) -> Problem {
        self.finds(|it| if let Link::Closed(why) = it.link { Some(why) } else { None }).await
    }

    /// Waits for its turn, and then until the server has the move.
    pub async fn plays<G: Game>(&self, play: G::Move) {
        self.finds(|it| {
            it.position().filter(|now| now.awaited.contains(it.seat.unwrap())).map(drop)
        })
        .await;
        let mut follower = Follower::new(self.remote.clone(), self.games[0].clone()).unwrap();
        let prompt = follower.look().prompt().unwrap();
        follower.play(prompt, &AnyMove::new::<G>(play)).unwrap();
        self.finds(|it| it.is_settled().then_some(())).await;
    }

    async fn invitation(&self) -> Request {
        let code = self.finds(|it| it.lobby).await.code.clone();
        Request::Join { code, name: "Bob".into(), watch: false }
    }
}

fn blind<const REVISION: u32>() -> Games {
    only(Kit::<Blind<REVISION>>::new("", ""))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_view_that_panics_ends_the_match_and_leaves_each_player_the_log() {
    for rival in ["random", "human"] {
        let data = tempdir().unwrap();
        let server = Running::start(&data, &blind::<1>()).await;
        let ann = Guest::creates(&server, &blind::<1>(), &["human", rival]);
        let join = ann.invitation().await;
        let bob = (rival == "human").then(|| Guest::enters(&server, &blind::<1>(), join));
        ann.plays::<Blind<1>>(0).await;
        for guest in [&ann].into_iter().chain(&bob) {
            let log = guest.finds(|it| it.log).await.unwrap();
            let replayed = Log::open(&log).unwrap().replay::<Blind<1>>().unwrap();
            assert_eq!(replayed.timeline.state().step(), 1);
            assert!(replayed.warning.unwrap().to_string().contains("a blind spot"));
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_with_other_rules_says_so_and_keeps_no_seat() {
    let data = tempdir().unwrap();
    let server = Running::start(&data, &blind::<1>()).await;
    let ann = Guest::creates(&server, &blind::<1>(), &["human", "human"]);
    let bob = Guest::enters(&server, &blind::<2>(), ann.invitation().await);
    assert!(bob.farewell().await.to_string().contains("does not have revision 1 of blind"));
    ann.finds(|it| it.lobby.filter(|it| it.seats[1] == Occupant::Free && it.round == 0)).await;
    assert_eq!(bob.tickets(), []);
}

/// Reports the total that it is shown at the end.
struct Witness(mpsc::Sender<u32>);

impl Bot<Race> for Witness {
    fn think(&mut self, _: &Sight<Race>) -> Decision<Race> {
        Decision::play(1)
    }

    fn finish(&mut self, sight: &Sight<Race>) {
        self.0.send(sight.view().total).unwrap();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_is_told_of_the_timer_and_a_bot_is_shown_the_end() {
    let (report, reports) = mpsc::channel();
    let games =
        only(turnback_tests::kit().with_bot("witness", "", move |(), _| Witness(report.clone())));
    let data = tempdir().unwrap();
    let server = Running::start(&data, &games).await;
    let ann = Guest::creates(&server, &games, &["human", "witness"]);
    assert!(ann.finds(|it| it.timer()).await > std::time::Instant::now());
    ann.plays::<Race>(10).await;
    ann.plays::<Race>(10).await;
    assert_eq!(reports.recv_timeout(PATIENCE), Ok(21));
}
