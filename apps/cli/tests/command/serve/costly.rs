//! Valid setups that cost a server much. The benchmarks use these too.

use serde_json::{Value, json};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

/// An adventure in which so many characters take each turn.
pub fn crowd(characters: usize) -> Value {
    let men = lines(characters, |n| format!(r#"Character(name:"a man{n}",orders:[(10,Defend)]),"#));
    let things = format!(r#"[Character(id:"player",name:"you"),{men}]"#);
    let world =
        format!(r#"World(title:"T",things:[Room(id:"a",name:"A",lit:Always,things:{things})])"#);
    json!({"game": "adventure", "options": [["world", "w.ron"]], "files": {"w.ron": world}})
}

/// One move of an adventure that takes so many turns.
pub fn waits(turns: usize) -> Value {
    vec!["z"; turns].join(".").into()
}

/// Bang! with so many more cards, each of 550 bytes.
pub fn card_set(cards: usize) -> Value {
    let steps = "Draw(Me,1),".repeat(44);
    let card =
        |n| format!(r#"Card(name:"Oil {n}",copies:"4H",text:"x",effects:[Play(do:[{steps}])]),"#);
    let set = format!("Set(cards:[{}])", lines(cards, card));
    json!({"game": "bang", "options": [["sets", "classic,s.ron"]], "files": {"s.ron": set}})
}

fn card_game(cards: usize, start: &str) -> Value {
    let rules =
        format!("cards 1\ngame \"G\" for 2\nzones stock hidden, table open\nstart:\n{start}");
    let row = |n| format!("Card {n},{n},on play: shuffle stock; move top {n} of stock to table");
    let sheet = format!("name,cost,ability\n{}", lines(cards, row));
    let files = json!({"g/game.rules": rules, "g/cards.csv": sheet});
    json!({"game": "cards", "options": [["game", "g"]], "files": files})
}

/// A card game whose first moves begin a loop with no end.
pub fn endless_loop(cards: usize) -> Value {
    let start = "  move cards to stock
  as players: choose n from [1, 2]
  while yes: run play of top of stock";
    card_game(cards, start)
}

/// A card game with a sheet of so many rows, which goes on for as long as it is played.
pub fn huge_sheet(cards: usize) -> Value {
    let start = "  move cards to table
  while yes:
    as players: choose c from table; run play of c";
    card_game(cards, start)
}
