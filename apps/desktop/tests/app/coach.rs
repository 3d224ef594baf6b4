//! Hint and Review.

use tempfile::tempdir;

use crate::User;
use crate::matches::two_people_drop;

#[test]
fn a_hint_can_be_played_and_lasts_only_for_its_move() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1]);
    user.clicks("Hint").sees("Every other move loses.").clicks("Play it").sees("Move 6 of 6");
    assert!(!user.can_see("Play it"));
}

#[test]
fn a_review_leads_back_to_a_mistake_and_is_kept_on_the_new_branch() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1, 2, 7, 2]);
    user.sees("Yellow wins").clicks("Review the match").sees("Move 7 cost 100 points of chance");
    user.clicks("Show move 7").sees("Move 6 of 8").clicks("Play from move 7").sees("Move 6 of 6");
    user.clicks("Review").clicks("Show move 7").sees("Move 6 of 8").clicks("Play from move 7");
    user.sees("Hint: column 1").clicks("Column 1").sees("Red wins");
}

#[test]
fn a_review_and_the_debugger_each_take_the_others_place() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1, 2, 7, 2]);
    user.sees("Yellow wins");
    for _ in 0..2 {
        assert!(!user.clicks("Debugger").sees("Export as test").can_see("Move 7 cost"));
        assert!(!user.clicks("Review").sees("Move 7 cost").can_see("Export as test"));
    }
}

#[test]
fn online_there_is_a_hint_only_if_the_host_allows_it() {
    for allows in [false, true] {
        let home = tempdir().unwrap();
        let mut ann = User::opens(home.path());
        ann.clicks("Play Connect-four").seats("Yellow", "Random").clicks("Host a game");
        if allows {
            ann.clicks("Hints: For everyone");
        }
        ann.opens_the_lobby();
        ann.clicks("Ready").sees("Column 1");
        assert_eq!(ann.can_see("Hint"), allows);
        if allows {
            ann.clicks("Hint").waits_until("a hint", |ann| {
                // A server thinks at a low priority, and spinning would starve it.
                std::thread::sleep(std::time::Duration::from_millis(100));
                ann.can_see("Your chance of winning")
            });
            ann.clicks("Play it").waits_until("the next move", |ann| {
                !ann.can_see("Play it") && ann.can_see("Column 1")
            });
        }
    }
}
