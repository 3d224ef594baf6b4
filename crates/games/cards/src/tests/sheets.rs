//! Sheets as people save them.

use turnback_core::{GameState, Viewer};

use super::Shelf;
use crate::{Cards, FaceView, Thing};

const RULES: &str = "cards 1\ngame \"Sheets\" for 1\nzones table open live
start: move cards to table; run play of table; choose c from table where cost >= 0 and attack_power > -9";
const CLEAN: &str = "name,copies,cost,attack power,ability,notes
Café,2,3,-1,\"on play: say \"\"Hi\"\", 1\n  say \"\"Bye\"\"\",costly
Imp,,0,2,,1.5
";

/// How many cards there are, and all that is printed on them.
fn cards(shelf: &Shelf) -> (usize, Vec<FaceView>) {
    let view =
        GameState::<Cards>::start(&shelf.setup("game=game"), 0).state.view(Viewer::Spectator);
    let mut faces = view.faces;
    // An empty number is 0 to the rules, and is left off the card.
    for face in &mut faces {
        face.figures.retain(|it| it.value != [Thing::Number(0)]);
    }
    faces
        .iter_mut()
        .flat_map(|it| &mut it.figures)
        .for_each(|it| it.name = crate::ids::key(&it.name));
    (view.piles[0].count, faces)
}

#[test]
fn a_csv_is_the_same_however_it_is_saved() {
    let clean = cards(&Shelf::of(RULES, CLEAN));
    assert_eq!((clean.0, clean.1.len()), (3, 2));
    for text in [
        "name;copies;cost;attack power;ability\nCafé;2;3,0;−1;\"on play: say \"\"Hi\"\", 1; say \"\"Bye\"\"\"\nImp;;;+2;",
        "Name\tQty\tCOST\tAttack_Power\tAbility\n Café \t2.0\t3\t-1\ton play: say “Hi”, 1; say “Bye”\nImp\t1\t0\t2\n",
        "sep=,\nMy cards, first draft\n\n,,,\n,Card Name,Count,cost,attack-power,ability,,\n\n\
         ,Café,2,3,-1,\"on play:\nsay 'Hi', 1\nsay 'Bye'\",,\n,,,,,,\n,Imp,,0,2,,,a note\n,Total,3,3,1\n,,,,,,,",
    ] {
        assert_eq!(cards(&Shelf::of(RULES, text)), clean, "{text}");
    }
}

#[test]
fn a_workbook_gives_the_cards_of_all_its_tabs_with_the_values_of_their_formulas() {
    let workbook = include_bytes!("../../../../../tests/stored/cards-1/workbook/cards.xlsx");
    let shelf = Shelf::new().with("game/game.rules", RULES).with("game/cards.xlsx", workbook);
    assert_eq!(cards(&shelf), cards(&Shelf::of(RULES, CLEAN)));
    let problem = shelf
        .extended("game/game.rules", "\nmeasure \"m\": sum draft of table")
        .load("game=game")
        .unwrap_err();
    assert!(
        problem.starts_with(
            "game/cards.xlsx, Small ones!E2 (Imp): the spreadsheet has made this cell `#DIV/0!`"
        ),
        "{problem}"
    );
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_at_its_cell() {
    for (rows, words) in [
        ("A,1,1\nB,\"1,000\",1\nC,2,2", "B3 (B): `1,000` is no whole number"),
        ("A,1,1\n\n\nB,1.5,1\nC,2,2", "B5 (B): `1.5` is no whole number"),
        ("A,1,1\na,2,2", "A3 (a): game/cards.csv, A2 has the same name"),
        ("A,1,1\n,2,2", "this row has no name"),
        ("A,1,1,on play: say 1, 2", "E2: this row has more cells than there are headings"),
        ("A,1,1,\"on play: win\nB,2,2", "D2: the quote of this cell is never closed"),
        ("A,1,1,#NAME?", "the spreadsheet has made this cell `#NAME?`"),
    ] {
        let problem = Shelf::of(RULES, &format!("name,cost,attack power,ability\n{rows}"))
            .load("game=game")
            .unwrap_err();
        assert!(problem.contains(words), "{problem}");
    }
    let problem = Shelf::of(RULES, "title,cost\nA,1").load("game=game").unwrap_err();
    assert!(problem.contains("no column is headed `name`"), "{problem}");
}

#[test]
fn a_patch_changes_the_cells_that_it_fills_and_adds_its_new_rows() {
    let lines = "cards scenario 1\nwith: patch.csv\nexpect cost of Ogre = 1 and power of Ogre = 6 and cost of Imp = 2";
    let shelf = Shelf::new().with("skirmish/patch.csv", "name,cost,power\nogre,1,\nImp,2,2");
    shelf.with("skirmish/a.scenario", lines).assert_passes("skirmish/a.scenario");
}
