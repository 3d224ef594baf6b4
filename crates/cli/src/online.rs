//! `turnback play` in a match on a server.

use std::io::IsTerminal;
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::sync::mpsc;
use turnback_ai::About;
use turnback_core::{
    Answer, Cursor, Errand, Game, Problem, Projection, SeatProjection, Store, Subscription,
    printable,
};
use turnback_net::protocol::{Creation, Lobby, Occupant, Request};
use turnback_net::{Invitation, Link, Remote, RemoteAction, Ticket, connect, follow};

use crate::args::PlayArgs;
use crate::entry::Listed;
use crate::play::{needs_a_window, read_line};
use crate::{Console, Entry, Failure, MatchArgs, serve};

/// How long the last moves get to reach the server, once the input has ended.
const LAST_CALL: Duration = Duration::from_secs(5);

/// A connection that has been let into a match.
pub(crate) struct Visit {
    runtime: Runtime,
    remote: Projection<Remote, RemoteAction>,
    changes: Subscription,
    server: String,
}

fn name(args: &PlayArgs) -> String {
    let of_user = || ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
    args.name.clone().or_else(of_user).unwrap_or_else(|| "Player".to_owned())
}

impl Visit {
    pub(crate) fn create(
        server: &str,
        mut creation: Creation,
        args: &PlayArgs,
        console: &Console,
    ) -> Result<Self, Problem> {
        (creation.name, creation.players) = (name(args), args.plan.plan().players);
        creation.players.retain(|_| args.plan.plan().players != [turnback_ai::HUMAN]);
        Self::enter(Invitation::server(server)?, Request::Create(creation.into()), console, |_| {
            Ok(())
        })
    }

    /// Takes up the seat that this user has a ticket for under that name, or else a new one.
    pub(crate) fn join(
        games: &[Entry],
        args: &PlayArgs,
        console: &Console,
    ) -> Result<Self, Problem> {
        if args.json || args.log.is_some() || args.plan != MatchArgs::default() {
            return Err(Problem::new(
                "an online match has been set up already",
                "With an invitation give only --name or --watch.",
            ));
        }
        let invitation = Invitation::read(&args.target.to_string_lossy())?;
        let is_ours = |it: &Ticket| {
            !args.watch
                && it.invitation == invitation
                && args.name.as_ref().is_none_or(|name| *name == it.name)
        };
        let ticket = || Ticket::all(&console.folder).into_iter().find(is_ours);
        let enter = |request| {
            let games: Vec<_> = games.iter().map(|it| it.about().clone()).collect();
            let suits = move |lobby: &Lobby| match lobby.game_among(&games)? {
                About { name, ticks_per_second: Some(_), .. } => Err(real_time(name)),
                _ => Ok(()),
            };
            Self::enter(invitation.server.clone(), request, console, suits)
        };
        match ticket().map(|it| enter(it.request())) {
            // A ticket to a seat that has been freed is gone by now.
            Some(visit) if visit.is_ok() || ticket().is_some() => visit,
            _ => enter(Request::Join {
                code: invitation.code.clone(),
                name: name(args),
                watch: args.watch,
            }),
        }
    }

    fn enter(
        server: String,
        request: Request,
        console: &Console,
        suits: impl Fn(&Lobby) -> Result<(), Problem> + Send + Sync + 'static,
    ) -> Result<Self, Problem> {
        let remote = Store::new(Remote::default()).0.project(Remote::clone, |action| action);
        let visit =
            Self { runtime: serve::runtime()?, changes: remote.subscribe(), remote, server };
        visit.runtime.spawn(connect(
            visit.remote.clone(),
            visit.server.clone(),
            request,
            console.folder.clone(),
            suits,
        ));
        loop {
            match visit.remote.get() {
                Remote { link: Link::Closed(problem), .. } => return Err(problem),
                Remote { lobby: Some(_), .. } => return Ok(visit),
                _ => visit.changes.recv_blocking(),
            };
        }
    }

    pub(crate) fn game(&self) -> String {
        self.remote.get().lobby.map(|lobby| lobby.game.clone()).unwrap_or_default()
    }
}

pub(crate) fn real_time(game: &str) -> Problem {
    needs_a_window(game, "Play it in the desktop app.")
}

/// What has been printed so far.
struct Terminal<'a, G: Game> {
    game: &'a Listed<G>,
    seat: Option<SeatProjection<G>>,
    cursor: Cursor,
    told: Remote,
    seats: String,
    said: u64,
    asked: Option<(u32, usize)>,
}

pub(crate) fn play<G: Game>(
    game: &Listed<G>,
    visit: Visit,
    console: &mut Console,
) -> Result<(), Failure> {
    let Visit { runtime, remote, mut changes, server } = visit;
    let now = remote.get();
    if let Some(lobby) = &now.lobby {
        writeln!(
            console.output,
            "{}. Others can join with {}",
            game.kit.about().title,
            Invitation::new(&server, &lobby.code)
        )?;
        writeln!(
            console.output,
            "Type `say TEXT` to chat, or `quit` to go. The same invitation brings you back."
        )?;
        if now.seat.is_some() && lobby.round == 0 {
            remote.dispatch(Request::Ready(true).into()).ok();
        }
    }
    let (typed, mut lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        while let Ok(Some(line)) = read_line()
            && typed.blocking_send(line).is_ok()
        {}
    });

    let mut terminal = Terminal {
        game,
        seat: None,
        cursor: Cursor::default(),
        told: Remote::default(),
        seats: String::new(),
        said: 0,
        asked: None,
    };
    runtime.block_on(async {
        // A script's next move waits for its turn. A person's does not, or they could not quit.
        let is_script = !std::io::stdin().is_terminal();
        let (mut ahead, mut has_input) = (None::<String>, true);
        while terminal.show(&remote, console)? {
            if let Some(line) = ahead.take() {
                match terminal.make_move(&line, console)? {
                    true if is_script => ahead = Some(line),
                    true => writeln!(console.output, "No: it is not your turn.")?,
                    false => {}
                }
            }
            if !has_input && remote.get().is_settled() {
                break;
            }
            tokio::select! {
                _ = changes.recv() => {}
                () = tokio::time::sleep(LAST_CALL), if !has_input => break,
                line = lines.recv(), if has_input && ahead.is_none() => match line {
                    Some(line) if Errand::read(&line) == Some(Errand::Quit) => has_input = false,
                    Some(line) if line.to_lowercase().starts_with("say ") => drop(remote.dispatch(Request::Chat(line[4..].to_owned()).into())),
                    Some(line) => ahead = Some(line).filter(|it| !it.is_empty()),
                    None => has_input = false,
                },
            }
        }
        Ok(())
    })
}

fn seats(lobby: &Lobby) -> String {
    let seat = |occupant: &Occupant| match occupant {
        Occupant::Person { name, is_here: false, .. } => format!("{name} (away)"),
        Occupant::Person { name, .. } => name.clone(),
        Occupant::Bot(name) => format!("{name} (bot)"),
        _ => "(free)".to_owned(),
    };
    printable(&format!("Seats: {}.", lobby.seats.iter().map(seat).collect::<Vec<_>>().join(", ")))
}

impl<G: Game> Terminal<'_, G> {
    /// Prints what is new, and says whether there is more to come.
    fn show(
        &mut self,
        remote: &Projection<Remote, RemoteAction>,
        console: &mut Console,
    ) -> Result<bool, Failure> {
        let (now, Listed { kit, screen }) = (remote.get(), self.game);
        let told = std::mem::replace(&mut self.told, now.clone());
        let mut lines = Vec::new();
        match (&told.link, &now.link) {
            (_, Link::Closed(problem)) => return Err(problem.clone().into()),
            (Link::Up, Link::Down(problem)) => lines.push(format!("{problem}. Trying again.")),
            _ => {}
        }
        if let Some(lobby) = &now.lobby {
            lines.extend(
                (std::mem::replace(&mut self.seats, seats(lobby)) != self.seats)
                    .then(|| self.seats.clone()),
            );
            lines.extend(
                lobby
                    .chat
                    .iter()
                    .filter(|it| it.number > self.said)
                    .map(|it| format!("<{}> {}", it.name, it.text)),
            );
            self.said = lobby.chat.last().map_or(0, |it| it.number);
        }
        lines.extend(
            now.refusal
                .as_ref()
                .filter(|_| told.refusal.is_none())
                .map(|why| format!("No: {why}.")),
        );
        if self.seat.is_none() && now.position().is_some() {
            self.seat = Some(follow(remote)?);
        }
        let mut goes_on = true;
        if let Some((seat, seen)) = self.seat.as_ref().map(|seat| (seat, seat.get())) {
            lines.extend(screen.tell(
                &seen.feed.read(&mut self.cursor).events,
                &seen.view,
                kit.about(),
            ));
            let board = || {
                (!screen.is_prose())
                    .then(|| format!("\n{}\n", screen.show(&seen.view, kit.about())))
            };
            if let Some((prompt, play)) = seen.prompt.zip(screen.forced(&seen.view)) {
                seat.dispatch(Answer { prompt, play }).ok();
            } else if seen.position.has_ended && (now.seat.is_none() || now.log.is_some()) {
                let verdict = seen
                    .position
                    .outcome
                    .map_or("The match broke off".to_owned(), |it| kit.verdict(&seen.view, it));
                lines.extend(board().into_iter().chain([verdict + "."]).chain(
                    now.log.and_then(Result::ok).map(|it| format!("Saved in {}", it.display())),
                ));
                goes_on = false;
            } else if let Some(asked) = seen
                .prompt
                .map(|it| (it.number(), 0))
                .or(now.seat.is_none().then_some((0, seen.position.step)))
                && self.asked.replace(asked) != Some(asked)
            {
                lines.extend(
                    board()
                        .into_iter()
                        .chain(seen.prompt.map(|_| format!("Your move. {}", screen.help(&seen)))),
                );
            }
        }
        // All of it comes from the server, or from other people.
        for line in lines.iter().flat_map(|text| text.split('\n')) {
            writeln!(console.output, "{}", printable(line))?;
        }
        Ok(goes_on)
    }

    /// Says whether it has to wait for the seat's turn.
    fn make_move(&self, line: &str, console: &mut Console) -> Result<bool, Failure> {
        let Some((seat, seen)) = self.seat.as_ref().map(|seat| (seat, seat.get())) else {
            return Ok(true);
        };
        let Some(prompt) = seen.prompt else { return Ok(self.told.seat.is_some()) };
        if let Err(why) = self
            .game
            .screen
            .read(line, &seen)
            .and_then(|play| seat.dispatch(Answer { prompt, play }))
        {
            writeln!(console.output, "No: {}.", printable(&why.to_string()))?;
        }
        Ok(false)
    }
}
