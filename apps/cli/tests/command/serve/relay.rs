//! A slow network on loopback, and a Bomber player behind it. The benchmark uses this too.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};
use turnback_bomber::{Bomber, Move};
use turnback_client::{Follower, Remote, RemoteAction, connect};
use turnback_core::{Dice, Projection, SeatView, Store};
use turnback_protocol::{Creation, Request};
use turnback_rules::AnyMove;
use turnback_storage::{DataFolder, Disk};

/// Each way takes 35 to 65 ms, so the round trip is 100 ms give or take 30.
const SHORTEST_MILLIS: u32 = 35;
const JITTER_MILLIS: u32 = 30;

pub struct Relay {
    pub url: String,
    /// Where it leads. A change cuts every connection.
    pub target: Arc<watch::Sender<SocketAddr>>,
}

async fn delay(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, mut dice: Dice) {
    let (queue, mut queued) = mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let wait =
                Duration::from_millis((SHORTEST_MILLIS + dice.below(JITTER_MILLIS + 1)).into());
            queue.send((Instant::now() + wait, buffer[..length].to_vec())).ok();
        }
    };
    let write = async move {
        while let Some((due, bytes)) = queued.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await.ok();
        }
    };
    tokio::join!(read, write);
}

impl Relay {
    pub async fn to(server: SocketAddr) -> Self {
        let (listener, target) =
            (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(watch::Sender::new(server)));
        let relay = Self {
            url: format!("ws://{}", listener.local_addr().unwrap()),
            target: target.clone(),
        };
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                let mut target = target.subscribe();
                let server = *target.borrow();
                let Ok(far) = TcpStream::connect(server).await else { continue };
                let [near, far] =
                    [near, far].map(|it| (it.set_nodelay(true).unwrap(), it.into_split()).1);
                tokio::spawn(async move {
                    let both = async {
                        tokio::join!(
                            delay(near.0, far.1, Dice::new(1)),
                            delay(far.0, near.1, Dice::new(2))
                        )
                    };
                    tokio::select! {
                        _ = both => {}
                        _ = target.changed() => {}
                    }
                });
            }
        });
        relay
    }
}

/// The real client, in the first seat of a match against a bot that stands still.
pub struct Fighter {
    pub remote: Projection<Remote, RemoteAction>,
    follower: RefCell<Follower>,
    _folder: TempDir,
}

impl Fighter {
    /// Returns once it can move.
    pub async fn enter(url: &str) -> Self {
        let (folder, remote) = (
            tempfile::tempdir().unwrap(),
            Store::new(Remote::default()).0.project(Remote::clone, |it| it),
        );
        let mut creation =
            Creation::of(&*turnback_bomber::rules(), &[("rules".into(), "classic".into())], &Disk)
                .unwrap();
        (creation.name, creation.players) = ("Ann".into(), vec!["human".into(), "idle".into()]);
        let mut changes = remote.subscribe();
        tokio::spawn(connect(
            remote.clone(),
            url.to_owned(),
            Request::Create(creation.into()),
            DataFolder::new(folder.path()),
            |_| Ok(()),
        ));
        remote.dispatch(Request::Ready(true).into()).unwrap();
        while remote.get().position().is_none_or(|it| it.ticks.0 == 0) {
            changes.recv().await;
        }
        let follower = Follower::new(remote.clone(), turnback_bomber::rules()).unwrap();
        Self { follower: follower.into(), remote, _folder: folder }
    }

    pub fn seen(&self) -> SeatView<Bomber> {
        self.follower.borrow_mut().look().typed().clone()
    }

    pub fn play(&self, play: Move) {
        let prompt = self.seen().prompt.unwrap();
        self.follower.borrow().play(prompt, &AnyMove::new::<Bomber>(play)).unwrap();
    }
}
