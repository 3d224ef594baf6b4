//! The weights while they are being fitted: a logistic model of a seat's chance of winning.

use std::sync::Arc;

use turnback_ai::learning::{Bout, Manner, Moment, Table, UNIT, Weights};
use turnback_core::{Dice, Seat};

use super::Regimen;

/// A whim is at most so large at its feature's usual amount.
const FIRST_WHIM: f64 = 0.6;
/// The step of a common feature is at most so many times smaller than that of a new one.
const MAX_SLOWING: f64 = 8.0;

#[derive(Clone, Default)]
struct Feature {
    /// Early and late.
    weights: [f64; 2],
    /// Their mean over the latest rounds, which has less of the noise of any one.
    steady: [f64; 2],
    /// Of its amounts, in the moments that have had it.
    squares: f64,
    moments: f64,
}

impl Feature {
    fn usual_amount(&self) -> f64 {
        (self.squares / self.moments.max(1.0)).sqrt().max(1.0)
    }
}

pub(super) struct Model {
    features: Vec<Feature>,
    manner: Manner,
    regimen: Regimen,
    rivals: f64,
    /// Half the age at which recent games have ended.
    middle: f64,
    moments: f64,
}

impl Model {
    pub(super) fn new(features: usize, seats: u8, manner: Manner) -> Self {
        Self {
            features: vec![Feature::default(); features],
            manner,
            regimen: Regimen::of(manner),
            rivals: manner.rivals(seats).into(),
            middle: 1.0,
            moments: 0.0,
        }
    }

    /// Takes note of how long a game was, and of how large its features were.
    pub(super) fn measure(&mut self, bout: &Bout) {
        let share = if self.moments == 0.0 { 1.0 } else { 0.005 };
        self.middle += share * (f64::from(bout.age.max(2)) / 2.0 - self.middle);
        for moment in bout.moments.iter().flatten() {
            self.moments += 1.0;
            for &(feature, amount) in &moment.lead {
                let feature = &mut self.features[feature as usize];
                let amount = f64::from(amount) / self.rivals;
                feature.squares += amount * amount;
                feature.moments += 1.0;
            }
        }
    }

    /// What an amount of a moment's is multiplied by, for the early and for the late weight.
    fn shares(&self, moment: &Moment) -> [f64; 2] {
        let late = f64::from(moment.age) / (f64::from(moment.age) + self.middle);
        [(1.0 - late) / self.rivals, late / self.rivals]
    }

    fn chance(&self, moment: &Moment) -> f64 {
        let shares = self.shares(moment);
        let term = |&(feature, amount): &(u32, i32)| {
            let [early, late] = self.features[feature as usize].weights;
            f64::from(amount) * (early * shares[0] + late * shares[1])
        };
        1.0 / (1.0 + self.rivals * libm::exp(-moment.lead.iter().map(term).sum::<f64>()))
    }

    /// Each moment with what its chance should be: a blend of the later chances and the result.
    fn targets<'a>(&self, bout: &'a Bout) -> Vec<(&'a Moment, f64)> {
        let mut targets = Vec::new();

        for (moments, seat) in bout.moments.iter().zip((0..).map(Seat)) {
            let mut target = match bout.winners.len() {
                0 if bout.moments.len() > 1 => 1.0 / (self.rivals + 1.0),
                winners if bout.winners.contains(seat) => 1.0 / self.manner.sharers(winners) as f64,
                _ => 0.0,
            };
            let lambda = 1.0 - 1.0 / (1.0 + self.regimen.reach * moments.len() as f64);
            for moment in moments.iter().rev() {
                if moment.precedes_a_slip && self.regimen.stops_at_slips {
                    target = self.chance(moment);
                    continue;
                }
                targets.push((moment, target));
                target = lambda * target + (1.0 - lambda) * self.chance(moment);
            }
        }
        targets
    }

    /// `left` is the share of the training that is still to come. The steps shrink with it.
    pub(super) fn learn(&mut self, bouts: &[&Bout], left: f64, dice: &mut Dice) {
        let mut targets: Vec<_> = bouts.iter().flat_map(|bout| self.targets(bout)).collect();
        dice.shuffle(&mut targets);
        let Regimen { first_step, slowing, decay, freshness, .. } = self.regimen;
        let step = first_step * (0.2 + 0.8 * left);
        let familiarity = |it: &Feature| (1.0 + slowing * it.moments).sqrt().min(MAX_SLOWING);
        let pace = |it: &Feature| step / it.usual_amount() / familiarity(it);
        let paces: Vec<_> = self.features.iter().map(pace).collect();
        for (moment, target) in targets {
            let error = (target - self.chance(moment)) / (moment.lead.len() + 10) as f64;
            let [early, late] = self.shares(moment).map(|share| share * error);
            for &(feature, amount) in &moment.lead {
                let change = paces[feature as usize] * f64::from(amount);
                let weights = &mut self.features[feature as usize].weights;
                *weights = [weights[0] + change * early, weights[1] + change * late];
            }
        }

        for feature in &mut self.features {
            feature.weights = feature.weights.map(|it| it * (1.0 - decay));
            feature.steady = [0, 1].map(|it| {
                feature.steady[it] + freshness * (feature.weights[it] - feature.steady[it])
            });
        }
    }

    fn table_of(&self, weights: impl FnMut(&Feature) -> [i32; 2]) -> Arc<Table> {
        Table { middle: self.middle as u32, weights: self.features.iter().map(weights).collect() }
            .into()
    }

    pub(super) fn table(&self) -> Arc<Table> {
        self.table_of(|feature| feature.steady.map(whole))
    }

    /// The weights with likes and dislikes that last for one game, so that whole plans get tried.
    pub(super) fn table_with_whims(&self, left: f64, dice: &mut Dice) -> Option<Arc<Table>> {
        let whim_in = self.regimen.whim_in?;
        let size = FIRST_WHIM * (0.3 + 0.7 * left);
        let with_whim = |feature: &Feature| {
            let has_one = dice.chance(1, whim_in);
            let share = if has_one { f64::from(dice.below(201)) / 100.0 - 1.0 } else { 0.0 };
            let whim = share * size / feature.usual_amount();
            feature.steady.map(|weight| whole(weight + whim))
        };
        Some(self.table_of(with_whim))
    }

    pub(super) fn weights(&self, names: Vec<String>, edition: u32) -> Weights {
        let bearing = |it: &Feature| (it.steady[0].abs() + it.steady[1].abs()) * it.squares.sqrt();
        let mut ranked: Vec<_> = names.into_iter().zip(&self.features).collect();
        ranked.sort_by(|a, b| bearing(b.1).total_cmp(&bearing(a.1)));
        let rows = ranked.into_iter().map(|(name, feature)| (name, feature.steady.map(whole)));
        let by_name =
            rows.filter(|(_, pair)| *pair != [0, 0]).take(self.regimen.max_weights).collect();
        Weights { middle: self.middle as u32, edition: Some(edition), by_name }
    }
}

fn whole(weight: f64) -> i32 {
    (weight * f64::from(UNIT)).round() as i32
}
