//! What a bot is sent. The keys and their order are the original's, and there are no others, since
//! some bots give up on any key that they do not know.

use std::collections::BTreeMap;

use serde::Serialize;
use turnback_core::Seat;
use turnback_grid::{Cell, CellSet};
use turnback_rts::{Kind, Pile, RtsView, Rules, Side, TURN_MILLIS, Task, Unit, UnitId};

/// Sight runs on this far past the edge of the map.
const MARGIN: i16 = Kind::Scout.stats().sight as i16;
/// On the wire no pile has the number of a unit.
const FIRST_PILE_ID: u32 = 1_000_000;
/// Cooldowns and build times are sent in tenths of a turn.
const TENTHS: u32 = 10;
/// The original says this, however long the match is.
const GAME_DURATION: u32 = 300_000;

/// Words each view of one seat as a change from the last.
#[derive(Default)]
pub(crate) struct Herald {
    /// The turn of the last message, and the tiles then in sight, moved in by the margin.
    told: Option<(u32, CellSet)>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Message {
    Turn {
        unit_updates: Vec<OwnUnit>,
        tile_updates: Vec<Tile>,
        #[serde(skip_serializing_if = "Option::is_none")]
        game_info: Option<Box<GameInfo>>,
        player: Seat,
        turn: u32,
        time: u32,
    },
    End {
        player: Seat,
        turn: u32,
        time: u32,
        results: BTreeMap<u8, Results>,
    },
}

impl Herald {
    pub(crate) fn has_told(&self, view: &RtsView) -> bool {
        self.told.as_ref().is_some_and(|(turn, _)| *turn >= view.turn)
    }

    pub(crate) fn tell(&mut self, view: &RtsView, player: Seat) -> Message {
        let turn = view.turn;
        let time = view.millis_left;
        let side = match view.side(player) {
            Some(side) if !view.is_over => side,
            _ => {
                return Message::End {
                    player,
                    turn,
                    time,
                    results: view
                        .sides
                        .iter()
                        .map(|side| (side.seat.0, Results::of(view, side)))
                        .collect(),
                };
            }
        };
        let (width, height) = view.walls.size();
        let mut sight = CellSet::new((width + 2 * MARGIN as u16, height + 2 * MARGIN as u16));
        for unit in view.living(player) {
            sight.insert_square(shifted(unit.cell, MARGIN), unit.kind.stats().sight);
        }
        let last = self.told.replace((turn, sight.clone()));

        let is_news = |unit: &&Unit| {
            unit.seat == player
                && last.as_ref().is_none_or(|(told, _)| unit.changed_at.max(unit.ready_at) > *told)
        };
        let unit_updates =
            view.units.iter().filter(is_news).map(|unit| OwnUnit::of(unit, side, turn)).collect();

        // A bot that has missed a turn does not know what was touched in it.
        let mut fresh = last
            .as_ref()
            .filter(|(told, _)| told + 1 == turn)
            .map_or(sight.clone(), |(_, before)| sight.difference(before));
        for &cell in &view.touched {
            fresh.set(shifted(cell, MARGIN), true);
        }
        let faded = last.as_ref().map(|(_, before)| before.difference(&sight)).unwrap_or_default();
        let tiles =
            fresh.cells().map(|cell| (cell, true)).chain(faded.cells().map(|cell| (cell, false)));
        let tile_updates = tiles
            .map(|(cell, visible)| Tile::of(view, side, shifted(cell, -MARGIN), visible))
            .collect();

        Message::Turn {
            unit_updates,
            tile_updates,
            game_info: last.is_none().then(|| Box::new(GameInfo::of(view))),
            player,
            turn,
            time,
        }
    }
}

fn shifted(cell: Cell, by: i16) -> Cell {
    Cell::new(cell.x + by, cell.y + by)
}

fn attack_type(kind: Kind) -> &'static str {
    if kind == Kind::Tank { "ranged" } else { "melee" }
}

#[derive(Serialize)]
pub(crate) struct OwnUnit {
    id: UnitId,
    player_id: Seat,
    x: i16,
    y: i16,
    status: &'static str,
    r#type: Kind,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rest {
    Base {
        resource: u32,
        health: u16,
    },
    Mobile {
        health: u16,
        can_attack: bool,
        range: u16,
        speed: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        resource: Option<u32>,
        attack_damage: u16,
        attack_cooldown_duration: u32,
        attack_cooldown: u32,
        attack_type: &'static str,
    },
}

impl OwnUnit {
    fn of(unit: &Unit, side: &Side, turn: u32) -> Self {
        let Unit { id, seat, kind, health, .. } = *unit;
        // The original lowers a cooldown by one tenth before the attacks, and by nine after them.
        let stats = kind.stats();
        let cooldown = (unit.ready_at.saturating_sub(turn) * TENTHS).saturating_sub(TENTHS - 1);
        let rest = if kind == Kind::Base {
            Rest::Base { resource: side.bank, health }
        } else {
            Rest::Mobile {
                health,
                can_attack: cooldown == 0,
                range: stats.sight,
                speed: stats.step_turns,
                resource: (kind == Kind::Worker
                    && !matches!(unit.task, Task::Dead { spilled: true, .. }))
                .then_some(unit.load),
                attack_damage: stats.damage,
                attack_cooldown_duration: stats.cooldown_turns * TENTHS,
                attack_cooldown: cooldown,
                attack_type: attack_type(kind),
            }
        };
        let doing = match unit.task {
            Task::Idle => "idle",
            Task::Moving { .. } => "moving",
            Task::Building { .. } => "building",
            Task::Dead { .. } => "dead",
        };
        Self {
            id,
            player_id: seat,
            x: unit.cell.x - side.home.x,
            y: unit.cell.y - side.home.y,
            status: doing,
            r#type: kind,
            rest,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Tile {
    visible: bool,
    x: i16,
    y: i16,
    #[serde(flatten)]
    contents: Option<Contents>,
}

#[derive(Serialize)]
struct Contents {
    blocked: bool,
    resources: Option<Resources>,
    units: Vec<Enemy>,
}

#[derive(Serialize)]
struct Resources {
    id: u32,
    /// The original calls every pile small.
    r#type: &'static str,
    total: u32,
    value: u32,
}

#[derive(Serialize)]
struct Enemy {
    id: UnitId,
    r#type: Kind,
    status: &'static str,
    player_id: Seat,
    health: u16,
}

impl Tile {
    fn of(view: &RtsView, side: &Side, cell: Cell, visible: bool) -> Self {
        let resources = |pile: &Pile| Resources {
            id: FIRST_PILE_ID + pile.id,
            r#type: "small",
            total: pile.total,
            value: pile.load,
        };
        let enemy = |unit: &Unit| Enemy {
            id: unit.id,
            r#type: unit.kind,
            status: if unit.is_alive() { "unknown" } else { "dead" },
            player_id: unit.seat,
            health: unit.health,
        };
        let contents = || Contents {
            blocked: view.is_blocked(cell),
            resources: view.pile_at(cell).map(resources),
            units: view
                .units
                .iter()
                .filter(|unit| unit.cell == cell && unit.seat != side.seat)
                .map(enemy)
                .collect(),
        };
        Self {
            visible,
            x: cell.x - side.home.x,
            y: cell.y - side.home.y,
            contents: visible.then(contents),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct GameInfo {
    map_width: u16,
    map_height: u16,
    game_duration: u32,
    turn_duration: u32,
    unit_info: UnitInfo,
}

#[derive(Serialize)]
struct UnitInfo {
    base: BaseInfo,
    worker: KindInfo,
    scout: KindInfo,
    tank: KindInfo,
}

#[derive(Serialize)]
struct BaseInfo {
    hp: u16,
    range: u16,
}

#[derive(Serialize)]
struct KindInfo {
    cost: u32,
    hp: u16,
    range: u16,
    speed: u32,
    attack_damage: u16,
    attack_type: &'static str,
    attack_cooldown_duration: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    can_carry: bool,
    create_time: u32,
}

impl GameInfo {
    fn of(view: &RtsView) -> Self {
        let (map_width, map_height) = view.walls.size();
        let [worker, scout, tank] = Kind::BUILT.map(|kind| KindInfo::of(kind, view.rules));
        let base =
            BaseInfo { hp: view.rules.health_of(Kind::Base), range: Kind::Base.stats().sight };
        Self {
            map_width,
            map_height,
            game_duration: GAME_DURATION,
            turn_duration: TURN_MILLIS,
            unit_info: UnitInfo { base, worker, scout, tank },
        }
    }
}

impl KindInfo {
    fn of(kind: Kind, rules: Rules) -> Self {
        let stats = kind.stats();
        Self {
            cost: stats.cost,
            hp: rules.health_of(kind),
            range: stats.sight,
            speed: stats.step_turns,
            attack_damage: stats.damage,
            attack_type: attack_type(kind),
            attack_cooldown_duration: stats.cooldown_turns * TENTHS,
            can_carry: kind == Kind::Worker,
            create_time: stats.build_turns * TENTHS,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Results {
    score: u32,
    workers: usize,
    scouts: usize,
    tanks: usize,
    kills: u32,
    deaths: u32,
    total_resources: u32,
    total_commands: u32,
    invalid_commands: u32,
    exploration_pct: u32,
}

impl Results {
    fn of(view: &RtsView, side: &Side) -> Self {
        let [workers, scouts, tanks] =
            Kind::BUILT.map(|kind| view.living(side.seat).filter(|unit| unit.kind == kind).count());
        Self {
            score: side.bank,
            workers,
            scouts,
            tanks,
            kills: side.tally.kills,
            deaths: side.tally.deaths,
            total_resources: side.tally.earned,
            total_commands: side.tally.commands,
            invalid_commands: side.tally.invalid_commands,
            exploration_pct: side.explored_percent(),
        }
    }
}
