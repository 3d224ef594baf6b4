//! Bomber's sounds, and what gives each its cue.

use turnback_bomber::{Bomb, Bomber, Event, FUSE, PowerUp, Round, Tile, eruption};
use turnback_core::Ticks;
use turnback_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use turnback_ui::{Note, Sound, Table};

use super::SECOND;
use super::floor::VENT_WARNING;
use super::hud::HURRY_SECONDS;

const DROP: Sound = Sound::new(
    "bomb",
    &[Note::new(Sine, 330.0, 110).to(130.0), Note::new(Noise, 5000.0, 160).after(40).loud(0.05)],
);
const KICK: Sound = Sound::new(
    "kick",
    &[Note::new(Sine, 160.0, 90).to(420.0), Note::new(Noise, 1500.0, 40).loud(0.3)],
);
const BLAST: Sound = Sound::new(
    "blast",
    &[
        Note::new(Noise, 1400.0, 520).to(70.0).loud(0.7),
        Note::new(Sine, 110.0, 380).to(36.0).loud(0.8),
    ],
);
const RUBBLE: Sound = Sound::new(
    "rubble",
    &[
        Note::new(Noise, 3200.0, 50).after(90).loud(0.2),
        Note::new(Noise, 2200.0, 60).after(170).loud(0.16),
        Note::new(Noise, 2800.0, 50).after(270).loud(0.1),
    ],
);
const POWER_UP: Sound = Sound::new(
    "power-up",
    &[Note::new(Square, 659.0, 90).loud(0.35), Note::new(Square, 988.0, 170).after(70).loud(0.35)],
);
const RARE_POWER_UP: Sound = Sound::new(
    "rare power-up",
    &[
        Note::new(Square, 659.0, 90).loud(0.35),
        Note::new(Square, 831.0, 90).after(60).loud(0.35),
        Note::new(Square, 988.0, 90).after(120).loud(0.35),
        Note::new(Square, 1319.0, 280).after(180).loud(0.35),
    ],
);
const FROST: Sound = Sound::new(
    "frost",
    &[
        Note::new(Sine, 2637.0, 260).loud(0.2),
        Note::new(Sine, 1976.0, 260).after(90).loud(0.2),
        Note::new(Sine, 1568.0, 420).after(180).loud(0.2),
        Note::new(Noise, 7000.0, 500).to(2000.0).loud(0.07),
    ],
);
const SHIELD: Sound = Sound::new(
    "shield",
    &[
        Note::new(Triangle, 1760.0, 320).to(880.0).loud(0.4),
        Note::new(Sine, 2490.0, 240).loud(0.25),
    ],
);
const KNOCKOUT: Sound = Sound::new(
    "knockout",
    &[
        Note::new(Square, 740.0, 200).to(520.0).after(80),
        Note::new(Square, 560.0, 480).to(120.0).after(240),
    ],
);
const RUMBLE: Sound = Sound::new("rumble", &[Note::new(Noise, 70.0, 1200).to(260.0).loud(0.4)]);
const ERUPTION: Sound =
    Sound::new("eruption", &[Note::new(Noise, 400.0, 700).to(2600.0).loud(0.4)]);
const CLOCK: Sound = Sound::new("clock", &[Note::new(Triangle, 1175.0, 60).loud(0.3)]);
const SIREN: Sound = Sound::new(
    "siren",
    &[Note::new(Saw, 440.0, 380).to(880.0), Note::new(Saw, 440.0, 520).to(880.0).after(340)],
);
const STEEL: Sound = Sound::new(
    "steel",
    &[Note::new(Sine, 90.0, 150).to(50.0).loud(0.6), Note::new(Triangle, 622.0, 110).loud(0.15)],
);
const FIGHT: Sound = Sound::new(
    "fight",
    &[Note::new(Square, 523.0, 320).loud(0.3), Note::new(Square, 784.0, 320).loud(0.3)],
);
const ROUND_WON: Sound = Sound::new(
    "round won",
    &[
        Note::new(Triangle, 523.0, 160).after(600),
        Note::new(Triangle, 659.0, 160).after(720),
        Note::new(Triangle, 784.0, 160).after(840),
        Note::new(Triangle, 1047.0, 520).after(960),
    ],
);
const ROUND_LOST: Sound = Sound::new(
    "round lost",
    &[
        Note::new(Triangle, 392.0, 240).after(700),
        Note::new(Triangle, 349.0, 240).after(900),
        Note::new(Triangle, 262.0, 560).after(1100),
    ],
);

/// Most of what can be heard is no event, so it is found by the ticks that the round has it on.
#[derive(Default)]
pub struct Ear {
    /// The round as the last frame showed it, and its number.
    last: Option<(u16, Round)>,
}

impl Ear {
    pub fn listen(&mut self, table: &Table<Bomber>) {
        let view = &table.seen.view;
        table.news.iter().filter_map(|event| of_event(table, *event)).for_each(|it| table.cue(it));
        if let Some((number, before)) = self.last.replace((view.round_number, view.round.clone()))
            && number == view.round_number
        {
            between(&before, &view.round).for_each(|it| table.cue(it));
        }
    }
}

fn of_event(table: &Table<Bomber>, event: Event) -> Option<Sound> {
    let fighters = &table.seen.view.round.fighters;
    Some(match event {
        Event::PickedUp { power_up: PowerUp::Frost, .. } => FROST,
        Event::PickedUp { power_up, .. } if power_up.is_rare() => RARE_POWER_UP,
        Event::PickedUp { .. } => POWER_UP,
        Event::ShieldBroke { .. } => SHIELD,
        Event::KnockedOut { .. } => KNOCKOUT,
        // The app plays the end of the match.
        Event::RoundEnded { .. } if table.seen.position.outcome.is_some() => return None,
        Event::RoundEnded { winner: Some(winner) } => {
            let mut own = table.humans.iter().map(|human| &fighters[human.seat.index()]);
            let is_ours = own.any(|it| it.sides_with(&fighters[winner.index()]));
            if is_ours || table.humans.is_empty() { ROUND_WON } else { ROUND_LOST }
        }
        Event::RoundEnded { winner: None } => ROUND_LOST,
        _ => return None,
    })
}

/// The sounds of the ticks from one moment of a round to a later one.
fn between(before: &Round, after: &Round) -> impl Iterator<Item = Sound> + use<> {
    let has_passed = |tick: Ticks| (before.now..after.now).contains(&tick);
    let mut flames = after.flames.iter().filter(|flame| has_passed(flame.lit_at));
    let steel = |round: &Round| {
        let grid = round.terrain.grid();
        grid.cells().filter(|&cell| grid[cell] == Tile::Steel).count()
    };
    let has_vents = || after.terrain.has(|tile| tile == Tile::Vent);
    let erupts_at = eruption(before.now);
    let collapse = after.collapse.map(|it| it.begins);
    let is_hurried = |begins: Ticks| {
        (1..=HURRY_SECONDS).any(|left| {
            begins.0.checked_sub(left * SECOND as u32).map(Ticks).is_some_and(has_passed)
        })
    };
    // A kick is the only thing that sends a bomb off from where a fighter has just stepped.
    let is_kicked = |bomb: &Bomb| {
        let Some(slide) = bomb.slide.filter(|it| has_passed(it.began)) else { return false };
        after.fighters.iter().any(|it| {
            it.cell.step(slide.toward) == bomb.cell
                && it.glide.is_some_and(|step| step.began == slide.began)
        })
    };
    let heard = [
        (FIGHT, has_passed(Ticks(0))),
        (DROP, after.bombs.iter().any(|bomb| has_passed(bomb.explodes_at.since(FUSE)))),
        (KICK, after.bombs.iter().any(is_kicked)),
        (BLAST, flames.clone().next().is_some()),
        (RUBBLE, flames.any(|flame| flame.broken_cells().next().is_some())),
        (RUMBLE, has_passed(erupts_at.since(Ticks(VENT_WARNING as u32))) && has_vents()),
        (ERUPTION, has_passed(erupts_at) && has_vents()),
        (CLOCK, collapse.is_some_and(is_hurried)),
        (SIREN, collapse.is_some_and(has_passed)),
        (STEEL, collapse.is_some_and(|it| it < after.now) && steel(after) > steel(before)),
    ];
    heard.into_iter().filter_map(|(sound, is_heard)| is_heard.then_some(sound))
}

#[cfg(test)]
mod tests {
    use turnback_bomber::{BomberSetup, Move};
    use turnback_core::{Action, GameState, Output, Seat, Setup};
    use turnback_grid::Direction::{Left, Right};

    use super::*;

    /// Each sound with its tick, when Blue makes some moves on a map of one row.
    fn heard(row: &str, moves: &[(u32, Move)], ticks: u32) -> String {
        let options = [("map", "drawn"), ("sudden-death", "6")];
        let setup = BomberSetup::from_choices(&options, &|_: &str| Ok(row.to_owned())).unwrap();
        let mut state = GameState::<Bomber>::start(&setup, 1).state;
        let mut sounds = Vec::new();
        for tick in 0..ticks {
            let before = state.world().round.clone();
            let plays = moves.iter().filter(|(at, _)| *at == tick);
            for action in plays.map(|&(_, play)| Action::Play(Seat(0), play)).chain([Action::Tick])
            {
                state.advance(&action, &mut Output::default()).unwrap();
            }
            sounds.extend(
                between(&before, &state.world().round).map(|it| format!("{tick} {}", it.name())),
            );
        }
        sounds.join(", ")
    }

    #[test]
    fn a_bomb_is_heard_once_as_it_is_dropped_is_kicked_and_goes_off() {
        let [left, right] = [Left, Right].map(Move::Step);
        let moves = [(1, right), (12, Move::Bomb), (13, left), (30, right)];
        assert_eq!(
            heard("1k.....+2", &moves, 140),
            "0 fight, 0 clock, 12 bomb, 30 kick, 60 clock, 120 clock, 132 blast, 132 rubble"
        );
    }

    #[test]
    fn vents_and_steel_give_warning() {
        let late = heard("1..!..2", &[], 370);
        assert!(
            late.ends_with("225 rumble, 240 clock, 300 eruption, 300 clock, 360 siren, 360 steel"),
            "{late}"
        );
        assert!(!heard("1.....2", &[], 370).contains("rumble"));
    }
}
