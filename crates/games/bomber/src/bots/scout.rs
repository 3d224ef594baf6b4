//! Guides the search bot: it tries each thing that it could do now, and lets hunters play on.

use turnback_ai::{Bot, Decision, Guide, Sight, WIN};
use turnback_core::{Dice, GameState, Seat, Ticks};

use super::{Hunter, Level};
use crate::{Bomber, FLAME_LIFE, FUSE, Phase};

/// Long enough for a bomb that is dropped now to have burnt out.
const HORIZON: Ticks = Ticks(FUSE.0 + FLAME_LIFE.0 + 10);
const WAIT: Ticks = Ticks(6);

#[derive(Default)]
pub(crate) struct Scout {
    me: Seat,
    hunters: Vec<Hunter>,
    seats: u8,
}

impl Guide<Bomber> for Scout {
    const VISITS_TO_GROW: u32 = 8;
    const TRUST: u32 = WIN / 20;

    fn observe(&mut self, sight: &Sight<Bomber>) {
        self.me = sight.seat();
        self.seats = sight.view().setup.players;
    }

    fn choices(
        &mut self,
        state: &GameState<Bomber>,
        seat: Seat,
        choices: &mut Vec<Decision<Bomber>>,
    ) {
        if seat == self.me {
            let usual =
                Hunter::new(Level::HARD, state.dice().clone()).think(&Sight::of(state, seat));
            let round = &state.world().round;
            let stride = round.fighters[seat.index()].stride_at(round.now);
            let others = state.offered(seat).map(|play| Decision::play(play).then_rest(stride));
            choices.push(usual);
            choices.extend(others.chain([Decision::pass().then_rest(WAIT)]));
        }
    }

    fn begin_playout(&mut self, dice: &mut Dice) {
        let mut hunter = |_| Hunter::new(Level::HARD, Dice::new(dice.below(u32::MAX).into()));
        self.hunters = (0..self.seats).map(&mut hunter).collect();
    }

    fn play(&mut self, state: &GameState<Bomber>, seat: Seat, _: &mut Dice) -> Decision<Bomber> {
        self.hunters[seat.index()].think(&Sight::of(state, seat))
    }

    fn is_far_enough(&mut self, state: &GameState<Bomber>) -> bool {
        state.ticks() >= HORIZON
            || state.world().phase != Phase::Fight
            || !state.awaited().contains(self.me)
    }

    /// A round is shared among those who are left, and team-mates add their shares together.
    fn worth(&self, state: &GameState<Bomber>, seat: Seat) -> u32 {
        let round = &state.world().round;
        let standing = round.standing();
        let own = round.side_of(seat).iter().filter(|&it| standing.contains(it)).count();
        WIN * own as u32 / standing.len().max(1) as u32
    }
}
