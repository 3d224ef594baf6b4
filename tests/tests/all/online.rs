//! A game with a bug, or the wrong game, on a server in this process.

use std::time::Duration;

use tempfile::{TempDir, tempdir};
use tokio_util::sync::CancellationToken;
use turnback::{Context, Game, Kit, Problem, Rejection, Seat, Seats};
use turnback_core::{Answer, Projection, Store};
use turnback_log::{DataFolder, Log};
use turnback_net::protocol::{Creation, Occupant, Request};
use turnback_net::{Config, Hosted, Link, Remote, RemoteAction, Server, Ticket, connect, follow};

/// The second seat cannot be told its moves.
#[turnback::value]
struct Blind(Seat);

impl Game for Blind {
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

struct Guest(Projection<Remote, RemoteAction>, TempDir);

impl Guest {
    /// Its program has the rules in some revision.
    fn enters(url: &str, first: Request, revision: u32) -> Self {
        let remote = Store::new(Remote::default()).0.project(Remote::clone, |it| it);
        let (home, mut games) = (tempdir().unwrap(), [Kit::<Blind>::new("", "").about().clone()]);
        games[0].revision = revision;
        let folder = DataFolder::new(home.path());
        tokio::spawn(connect(remote.clone(), url.to_owned(), first, folder, move |lobby| {
            lobby.game_among(&games).map(drop)
        }));
        remote.dispatch(Request::Ready(true).into()).unwrap();
        Self(remote, home)
    }

    async fn finds<T>(&self, find: impl Fn(Remote) -> Option<T>) -> T {
        let mut changes = self.0.subscribe();
        let finding = async {
            loop {
                if let Some(found) = find(self.0.get()) {
                    return found;
                }
                changes.recv().await;
            }
        };
        let found = tokio::time::timeout(Duration::from_secs(30), finding).await;
        found.unwrap_or_else(|_| panic!("{:?}", (self.0.get().link, self.0.get().lobby)))
    }

    async fn farewell(&self) -> Problem {
        self.finds(|it| if let Link::Closed(why) = it.link { Some(why) } else { None }).await
    }
}

/// The host, the server's URL, and the request that joins.
async fn lobby(data: &TempDir, rival: &str) -> (Guest, String, Request) {
    let config = Config::new(([127, 0, 0, 1], 0).into(), data.path());
    let server = Server::bind(config, vec![Hosted::new(Kit::<Blind>::new("", ""))]).await.unwrap();
    let (url, mut creation) = (server.url(), Creation::default());
    tokio::spawn(server.run(CancellationToken::new()));
    (creation.game, creation.name) = ("blind".into(), "Ann".into());
    creation.players = vec!["human".into(), rival.into()];
    let ann = Guest::enters(&url, Request::Create(creation.into()), 1);
    let code = ann.finds(|it| it.lobby).await.code.clone();
    (ann, url, Request::Join { code, name: "Bob".into(), watch: false })
}

#[tokio::test(flavor = "multi_thread")]
async fn a_view_that_panics_ends_the_match_and_leaves_each_player_the_log() {
    for rival in ["random", "human"] {
        let data = tempdir().unwrap();
        let (ann, url, join) = lobby(&data, rival).await;
        let bob = (rival == "human").then(|| Guest::enters(&url, join, 1));
        ann.finds(|it| it.position().map(drop)).await;
        let seat = follow::<Blind>(&ann.0).unwrap();
        seat.dispatch(Answer { prompt: seat.get().prompt.unwrap(), play: 0 }).unwrap();
        for guest in [&ann].into_iter().chain(&bob) {
            let log = guest.finds(|it| it.log).await.unwrap();
            let replayed = Log::open(&log).unwrap().replay::<Blind>().unwrap();
            assert_eq!(replayed.timeline.state().step(), 1);
            assert!(replayed.warning.unwrap().to_string().contains("a blind spot"));
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_with_other_rules_says_so_and_keeps_no_seat() {
    let data = tempdir().unwrap();
    let (ann, url, join) = lobby(&data, "human").await;
    let bob = Guest::enters(&url, join, 2);
    assert!(bob.farewell().await.to_string().contains("does not have revision 1 of blind"));
    ann.finds(|it| it.lobby.filter(|it| it.seats[1] == Occupant::Free && it.round == 0)).await;
    assert_eq!(Ticket::all(&DataFolder::new(bob.1.path())), []);
}
