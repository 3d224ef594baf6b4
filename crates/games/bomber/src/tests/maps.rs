use super::*;
use crate::Map;

fn complaint(options: &str, text: &str) -> String {
    format!("{:#}", try_setup(&format!("{options} map=my.txt"), text).unwrap_err())
}

#[test]
fn a_map_reads_the_same_however_it_was_typed() {
    let plain = Map::parse("", "#####\n#1.k#\n#+*2#").unwrap();
    for typed in [
        "#####\r\n#1.k#\r\n#+*2#\r\n",
        "\n; a comment\nVersion: 1\n\n  #####  \n  #1.K#\n\n// another\n\t#+*2#\n\n",
    ] {
        assert_eq!(Map::parse("", typed).unwrap(), plain);
    }
}

#[test]
fn a_map_with_no_digits_starts_its_fighters_in_the_corners() {
    assert_eq!(
        position("players=4", "#####/#...#/#...#/#####").picture(),
        "#####/#1.3#/#4.2#/#####"
    );
}

#[test]
fn each_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("; hello\n1.\n  ?2", "my.txt:3:3: `?` is not a map symbol. Use . ground"),
        ("1..\n.2", "my.txt:2:3: this row is 2 long, but the first is 3"),
        ("1.\n..2", "my.txt:2:3: this row is 3 long, but the first is 2"),
        ("1 2", "my.txt:1:2: ` ` is not a map symbol. Use . ground"),
        ("1.1", "my.txt:1:3: start 1 is drawn twice"),
        ("1.3", "my.txt:1:3: start 2 is missing before this one"),
        ("version 2\n1.2", "my.txt:1:1: the map's version is unknown"),
        ("; only a comment", "my.txt: the map is empty"),
        ("1..", "my.txt: 2 fighters need 2 starts, and the map has 1"),
        ("###", "my.txt: 2 fighters need 2 starts, and the map has 0"),
        ("1#2", "my.txt: start 2 is walled off from start 1"),
        ("1\u{1b}2", "my.txt:1:2: `\\u{1b}` is not a map symbol"),
    ] {
        assert!(complaint("", text).starts_with(expected), "{}", complaint("", text));
    }
    assert!(complaint("rules=classic", "1k2").contains("Play it with `rules=arena`"));
}

#[test]
fn a_map_may_be_64_cells_on_a_side_and_no_more() {
    let square = |width: usize, height: usize| (".".repeat(width) + "\n").repeat(height);
    assert!(try_setup("map=my.txt", &square(64, 64)).is_ok());
    assert!(complaint("", &square(65, 2)).starts_with("my.txt:1:65: the map is 65 cells wide"));
    assert!(
        complaint("", &square(2, 65)).starts_with("my.txt:65:1: the map is 2 cells wide and 65")
    );
}

#[test]
fn a_setup_that_was_edited_in_a_log_is_refused_before_it_can_do_harm() {
    let good = serde_json::json!(try_setup("map=drawn", "1.2").unwrap());
    for (pointer, value) in [
        ("/players", "9"),
        ("/rounds", "0"),
        ("/sudden_death_seconds", "4000000000"),
        ("/map/starts/0", "[50, -1]"),
        ("/map/terrain", "[]"),
    ] {
        let mut edited = good.clone();
        *edited.pointer_mut(pointer).unwrap() = serde_json::from_str(value).unwrap();
        let setup: BomberSetup = serde_json::from_value(edited).unwrap();
        assert!(setup.validate().is_err(), "{pointer}");
    }
}
