//! What each arena's ground, rocks and bricks are made of.

use egui::Color32;
use turnback_bomber::Arena;
use turnback_ui::theme::rgb;

use super::mason::Mason;
use crate::pen::shade;

pub struct Look {
    /// The two colours of its chequer.
    pub ground: [Color32; 2],
    pub brick: Color32,
    /// Adds the detail to ground of a colour.
    pub strew: fn(&mut Mason, Color32),
    pub lay_rock: fn(&mut Mason),
    pub lay_brick: fn(&mut Mason, Color32),
}

impl Look {
    pub fn of(arena: Arena) -> &'static Self {
        match arena {
            Arena::Meadow => &MEADOW,
            Arena::Foundry => &FOUNDRY,
            Arena::Lagoon => &LAGOON,
            Arena::Volcano => &VOLCANO,
        }
    }
}

const MEADOW: Look = Look {
    ground: [rgb(0x3f8f5f), rgb(0x398557)],
    brick: rgb(0xc9754b),
    strew: specks,
    lay_rock: pillar,
    lay_brick: bricks,
};

const FOUNDRY: Look = Look {
    ground: [rgb(0xa3acb9), rgb(0x9aa3b1)],
    brick: rgb(0x2f9c96),
    strew: rivets,
    lay_rock: machine,
    lay_brick: container,
};

const LAGOON: Look = Look {
    ground: [rgb(0xe6cf98), rgb(0xdfc68c)],
    brick: rgb(0xb9793f),
    strew: specks,
    lay_rock: thicket,
    lay_brick: palisade,
};

const VOLCANO: Look = Look {
    ground: [rgb(0x7a6470), rgb(0x725c68)],
    brick: rgb(0xb99a8c),
    strew: specks,
    lay_rock: basalt,
    lay_brick: boulders,
};

fn specks(mason: &mut Mason, ground: Color32) {
    for speck in 0..3 {
        let (x, y) = (0.12 + 0.7 * mason.whim(2 * speck), 0.2 + 0.65 * mason.whim(2 * speck + 1));
        mason.lay(
            (x, y),
            (x + 0.06, y + 0.05),
            shade(ground, if speck == 0 { -0.14 } else { 0.1 }),
        );
    }
}

fn rivets(mason: &mut Mason, ground: Color32) {
    mason.lay((0.97, 0.0), (1.0, 1.0), shade(ground, 0.15));
    mason.lay((0.0, 0.97), (1.0, 1.0), shade(ground, 0.15));
    for (x, y) in [(0.12, 0.12), (0.8, 0.12), (0.12, 0.8), (0.8, 0.8)] {
        mason.lay((x, y), (x + 0.06, y + 0.06), shade(ground, 0.2));
    }
}

fn pillar(mason: &mut Mason) {
    let stone = rgb(0x59647f);
    mason.block(stone);
    mason.lay((0.24, 0.22), (0.8, 0.66), shade(stone, 0.1));
}

fn machine(mason: &mut Mason) {
    let iron = rgb(0x3d4352);
    mason.block(iron);
    for top in [0.22, 0.37, 0.52] {
        mason.lay((0.22, top), (0.66, top + 0.08), shade(iron, 0.45));
    }
    let lamp = if mason.whim(0) < 0.5 { rgb(0x7df08c) } else { rgb(0xffb02e) };
    mason.lay((0.75, 0.22), (0.85, 0.32), lamp);
}

fn thicket(mason: &mut Mason) {
    let leaf = rgb(0x2f9a55);
    mason.block(rgb(0x1d5c40));
    let turn = mason.whim(0);
    for frond in 0..7 {
        let along = egui::Vec2::angled(turn + frond as f32 * std::f32::consts::TAU / 7.0);
        let spot = |out: f32, aside: f32| {
            let offset = along * out + along.rot90() * aside;
            (0.51 + offset.x, 0.44 + 0.88 * offset.y)
        };
        mason.cut(&[spot(0.0, 0.0), spot(0.25, 0.11), spot(0.46, 0.0)], shade(leaf, -0.15));
        mason.cut(&[spot(0.0, 0.0), spot(0.25, -0.11), spot(0.46, 0.0)], leaf);
    }
}

fn basalt(mason: &mut Mason) {
    let stone = rgb(0x2c2230);
    mason.block(stone);
    let (x, y) = (0.3 + 0.4 * mason.whim(0), 0.28 + 0.25 * mason.whim(1));
    mason.cut(&[(0.08, 0.08), (0.97, 0.08), (x, y)], shade(stone, -0.09));
    mason.cut(&[(0.97, 0.08), (0.97, 0.8), (x, y)], shade(stone, 0.25));
    mason.cut(&[(x - 0.05, 0.97), (x, y), (x + 0.04, 0.97)], rgb(0xc2381c));
}

fn bricks(mason: &mut Mason, clay: Color32) {
    mason.lay((0.0, 0.0), (1.0, 1.0), shade(clay, 0.55));
    let courses: [(f32, &[f32]); 3] =
        [(0.02, &[0.0, 0.5, 1.0]), (0.29, &[0.0, 0.25, 0.75, 1.0]), (0.56, &[0.0, 0.5, 1.0])];
    for (top, joints) in courses {
        for (pair, tone) in joints.windows(2).zip([0.0, 0.08, 0.03]) {
            let (left, right) = (pair[0] + 0.025, pair[1] - 0.025);
            mason.lay((left, top), (right, top + 0.23), shade(clay, tone));
            mason.lay((left, top), (right, top + 0.05), shade(clay, -0.22));
        }
    }
    mason.lay((0.025, 0.83), (0.975, 0.97), shade(clay, 0.35));
}

fn container(mason: &mut Mason, paint: Color32) {
    let paint = shade(paint, 0.15 * mason.whim(0));
    mason.block(paint);
    for left in [0.19, 0.37, 0.55, 0.73] {
        mason.lay((left, 0.16), (left + 0.08, 0.72), shade(paint, 0.25));
        mason.lay((left + 0.08, 0.16), (left + 0.11, 0.72), shade(paint, -0.2));
    }
}

fn palisade(mason: &mut Mason, wood: Color32) {
    mason.lay((0.0, 0.0), (1.0, 1.0), shade(wood, 0.55));
    for post in 0..4 {
        let (left, top) = (0.02 + 0.245 * post as f32, 0.02 + 0.08 * mason.whim(post));
        let wood = shade(wood, 0.14 * mason.whim(post + 4));
        mason.lay((left, top), (left + 0.21, 0.96), wood);
        mason.lay((left, top), (left + 0.21, top + 0.12), shade(wood, -0.35));
        mason.lay((left + 0.15, top + 0.12), (left + 0.21, 0.96), shade(wood, 0.18));
    }
    mason.lay((0.01, 0.52), (0.99, 0.6), rgb(0xf0dcae));
}

fn boulders(mason: &mut Mason, pumice: Color32) {
    mason.lay((0.0, 0.0), (1.0, 1.0), shade(pumice, 0.62));
    for (x, y, which) in [(0.26, 0.27, 0), (0.74, 0.26, 1), (0.27, 0.72, 2), (0.75, 0.73, 3)] {
        let turn = 3.0 * mason.whim(which);
        let stone = shade(pumice, 0.18 * mason.whim(which + 4));
        for (rise, radius, colour) in [(0.0, 0.27, shade(stone, 0.3)), (0.04, 0.21, stone)] {
            let corner = |step: f32| {
                let offset = egui::Vec2::angled(turn + step * std::f32::consts::TAU / 6.0) * radius;
                (x + offset.x - rise / 2.0, y + offset.y - rise)
            };
            mason.cut(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(corner), colour);
        }
    }
}
