use turnback_ai::Lockstep;

use super::*;

#[test]
fn the_commander_beats_the_other_bots_from_either_seat() {
    for (seed, other) in [(1, "gatherer"), (2, "raider"), (3, "random"), (4, "captain")] {
        for (seat, bots) in [(0, ["commander", other]), (1, [other, "commander"])] {
            let mut game = Lockstep::start(&crate::kit(), &setup(""), seed, &bots);
            assert!(
                game.play_until(usize::MAX)
                    .unwrap()
                    .outcome()
                    .unwrap()
                    .winners
                    .contains(Seat(seat)),
                "{bots:?}"
            );
        }
    }
}

#[test]
fn the_raider_brings_down_a_base_that_nobody_defends() {
    let mut game = Lockstep::start(&crate::kit(), &setup("size=20"), 1, &["raider", "nobody"]);
    let end = game.play_until(usize::MAX).unwrap().world();
    assert!(end.turn < end.turns && end.sides[1].bank == 0);
}
