//! Saving a designer's edits loses nothing of theirs.

use proptest::prelude::*;
use turnback_core::Files;

use super::Shelf;
use crate::design::{Design, Edits, Overlay, Writes};

const RULES: &str = include_str!("../../starter/game.rules");
const WORKBOOK: &[u8] = include_bytes!("../../../../../tests/stored/cards-1/workbook/cards.xlsx");

/// With a byte order mark, semicolons, a title, odd quotes and spaces, a formula, notes and totals.
const SHEET: &str = "\u{feff}My cards\r\n\r\nName;Qty;Notes;Worth\r\n\"Acorn\"; 9 ;\"two\r\nlines\";=B4*2\r\n\r\nGem;4;keep;\r\nTotal;13;;";

fn edits(changes: &[[&str; 4]]) -> Edits {
    let mut edits = Edits::default();
    for [card, column, was, now] in changes {
        edits.set_cell(card, column, was, now);
    }
    edits
}

fn writes(shelf: &Shelf, edits: &Edits) -> Writes {
    edits.writes("game", shelf).unwrap()
}

fn saved(mut shelf: Shelf, edits: &Edits) -> Shelf {
    for (path, text) in writes(&shelf, edits).files {
        shelf.0.remove(&path);
        shelf.0.extend(text.map(|text| (path, text.into())));
    }
    shelf
}

/// As the disk gives text: with no mark, and with one kind of line ending.
fn design(shelf: &Shelf) -> Design {
    let texts = shelf.0.iter().map(|(path, it)| (path.clone(), String::from_utf8(it.clone()).ok()));
    let written: Vec<_> = texts.filter(|(_, text)| text.is_some()).collect();
    Design::read("game", &Overlay { files: shelf, written: &written }).unwrap()
}

#[test]
fn only_the_rows_that_change_are_written_again() {
    let shelf = saved(Shelf::of(RULES, SHEET), &edits(&[["gem", "copies", "4", "5"]]));
    assert_eq!(shelf.read("game/cards.csv").unwrap(), SHEET.replace("Gem;4;", "Gem;5;"));
}

#[test]
fn a_new_card_goes_above_the_totals_and_a_new_column_to_the_right() {
    let changes =
        [["Map", "name", "", "Map"], ["Map", "text", "", "+1; or so"], ["Gem", "name", "Gem", ""]];
    let shelf = saved(Shelf::of(RULES, SHEET), &edits(&changes));
    let expected =
        SHEET.replace("Worth", "Worth;text").replace("Gem;4;keep;", "Map;;;;\"'+1; or so\"");
    assert_eq!(shelf.read("game/cards.csv").unwrap(), expected);
    assert_eq!(design(&shelf).faces()[1].text, "+1; or so");
}

#[test]
fn a_sheet_that_cannot_be_written_safely_gets_its_changes_beside_it() {
    let open = Shelf::of(RULES, SHEET).with("game/.~lock.cards.csv#", "");
    let workbook = Shelf::new().with("game/game.rules", RULES).with("game/cards.xlsx", WORKBOOK);
    let first = design(&workbook).faces()[0].name.clone();
    for (shelf, change, why) in [
        (open, ["Gem", "art", "", "star"], "open in a spreadsheet"),
        (Shelf::of(RULES, SHEET), ["Acorn", "worth", "=B4*2", "3"], "is a formula"),
        (workbook, [&first, "art", "", "star"], "formulas and formats"),
    ] {
        let writes = writes(&shelf, &edits(&[change]));
        assert!(writes.why_beside.unwrap().contains(why));
        assert_eq!(writes.files.iter().map(|it| &*it.0).collect::<Vec<_>>(), ["game/changes.csv"]);
        assert_eq!(design(&saved(shelf, &edits(&[change]))).cell(change[0], change[1]), change[3]);
    }
}

#[test]
fn a_later_change_to_the_sheet_wins_over_one_beside_it() {
    let beside = "name,column,was,now\nGem,copies,4,5\nAcorn,copies,9,1";
    let shelf = Shelf::of(RULES, &SHEET.replace("Gem;4", "Gem;7")).with("game/changes.csv", beside);
    assert_eq!(
        (design(&shelf).cell("Gem", "copies"), design(&shelf).cell("Acorn", "copies")),
        ("7", "1")
    );
}

#[test]
fn changes_beside_a_sheet_go_into_it_once_it_can_be_written() {
    let shelf =
        Shelf::of(RULES, SHEET).with("game/changes.csv", "name,column,was,now\nGem,copies,4,5");
    let shelf = saved(shelf, &edits(&[["Gem", "notes", "keep", "kept"]]));
    assert_eq!(shelf.read("game/cards.csv").unwrap(), SHEET.replace("4;keep", "5;kept"));
    assert!(shelf.read("game/changes.csv").is_err());
}

#[test]
fn another_programs_change_is_a_conflict_only_in_the_same_cell_or_file() {
    let theirs = Shelf::of(&RULES.replace("draw 4", "draw 5"), &SHEET.replace("Gem;4", "Gem;7"));
    assert_eq!(writes(&theirs, &edits(&[["Gem", "notes", "keep", "x"]])).conflicts, [""; 0]);

    let mut mine = edits(&[["Gem", "copies", "4", "5"]]);
    mine.set_text("game.rules", Some(RULES), RULES.replace("draw 4", "draw 3"));
    assert_eq!(
        writes(&theirs, &mine).conflicts,
        ["game.rules", "copies of Gem (“7” there, “5” here)"]
    );
    let mut given_up = mine.clone();
    given_up.settle(false, "game", &theirs);
    assert!(given_up.is_empty());
    mine.settle(true, "game", &theirs);
    assert_eq!(writes(&theirs, &mine).conflicts, [""; 0]);
    assert_eq!(design(&saved(theirs, &mine)).cell("Gem", "copies"), "5");
}

#[test]
fn what_was_typed_during_a_save_is_still_to_be_saved() {
    let first = edits(&[["Gem", "copies", "4", "5"], ["Gem", "name", "Gem", "Ruby"]]);
    let mut later = first.clone();
    later.set_cell("Ruby", "name", "Ruby", "Rubies");
    later.carry_on_from(&first);
    assert_eq!(later, edits(&[["Ruby", "name", "Ruby", "Rubies"]]));
}

#[test]
fn a_deck_list_is_read_as_it_is_typed_and_changed_line_by_line() {
    let design = Design::read("skirmish", &Shelf::new()).unwrap();
    let [wolf, ogre] = ["Wolf", "Ogre"].map(|name| design.find(name).unwrap());
    let list = "# Mine\n2x wolf # cheap\nOgre\n";
    let deck = design.deck("d", list);
    assert_eq!(deck.counts, [(wolf, 2), (ogre, 1)].into());
    assert_eq!(deck.mistakes.as_ref().unwrap().cause(), "this deck has 3 cards");
    assert_eq!(deck.sample(9, 1), [wolf, wolf, ogre]);
    assert_eq!(design.deck_with(list, wolf, 1), "# Mine\n1 Wolf # cheap\nOgre\n");
    assert_eq!(
        design.deck_with(&design.deck_with(list, wolf, 0), wolf, 2),
        "# Mine\nOgre\n2 Wolf\n"
    );
}

#[test]
fn a_box_has_the_cards_that_the_rules_create_and_all_the_decks() {
    let copies = |game, card| {
        let design = Design::read(game, &Shelf::new()).unwrap();
        design.copies().unwrap()[design.find(card).unwrap()]
    };
    assert_eq!((copies("boroughs", "Hut"), copies("skirmish", "Surge")), (8 + 2 * 3, 6));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_comes_back_from_its_cell_and_leaves_the_others_alone(text in "[a-zé=+;,\" \n-]{1,12}", is_open: bool) {
        let shelf = Shelf::of(RULES, SHEET).with(if is_open { "game/~$cards.csv" } else { "other" }, "");
        let design = design(&saved(shelf, &edits(&[["Gem", "notes", "keep", &text]])));
        prop_assert_eq!(design.cell("Gem", "notes"), text.trim());
        prop_assert_eq!([design.cell("Gem", "qty"), design.cell("Acorn", "notes"), design.cell("Acorn", "worth")], ["4", "two\nlines", "=B4*2"]);
    }
}

#[test]
fn a_deck_follows_a_card_to_its_new_name() {
    let list = "# wolves\r\n2x wolf # two\r\nShe-Wolf x2\r\nWolf";
    let renamed = crate::design::renamed_in_deck(list, "Wolf", "2 Hounds");
    assert_eq!(renamed, "# wolves\r\n2 2 Hounds # two\r\nShe-Wolf x2\r\n1 2 Hounds");
}
