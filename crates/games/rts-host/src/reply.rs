//! What a bot sends, as commands. Only the fields that a command uses are read, since real bots
//! fill the others with anything, and one bad entry costs none of the rest.

use serde_json::Value as Json;
use turnback_grid::Direction;
use turnback_rts::{Aim, Command, Flaw, Kind, UnitId};

use crate::link::Mail;

/// One command of a turn is kept for the host, and one for saying that there were too many.
const MAX_COMMANDS: usize = Command::MAX_PER_TURN - 2;
/// More lines of junk than this in a turn are dropped without a word.
const MAX_JUNK_LINES: usize = 5;

pub(crate) fn commands(Mail { lines, lost_a_line }: &Mail) -> Vec<Command> {
    let mut batch = Vec::new();
    let mut junk_lines = 0;
    for line in
        lines.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
    {
        let (_, line) = turnback_content::split_mark(line);
        match serde_json::from_slice::<Json>(line).as_ref().map(|reply| &reply["commands"]) {
            Ok(Json::Array(entries)) => {
                let room = MAX_COMMANDS + 1 - batch.len();
                batch.extend(entries.iter().take(room).map(|entry| {
                    command(entry).unwrap_or_else(|flaw| garbled(&entry.to_string(), flaw))
                }));
            }
            _ if junk_lines < MAX_JUNK_LINES => {
                junk_lines += 1;
                batch.push(garbled(&String::from_utf8_lossy(line), Flaw::NoBatch));
            }
            _ => {}
        }
        if batch.len() > MAX_COMMANDS {
            break;
        }
    }
    if *lost_a_line || batch.len() > MAX_COMMANDS {
        batch.truncate(MAX_COMMANDS);
        batch.push(garbled("the rest of what was sent", Flaw::TooMuch));
    }
    batch
}

fn shortened(text: &str) -> String {
    text.chars().take(Command::MAX_CHARS).collect()
}

fn garbled(text: &str, flaw: Flaw) -> Command {
    Command::Garbled(shortened(text), flaw)
}

fn command(entry: &Json) -> Result<Command, Flaw> {
    let id = |key| entry[key].as_i64().map(|id| UnitId(id.try_into().unwrap_or(0)));
    let unit = || id("unit").ok_or(Flaw::BadUnit);
    let offset = |key| {
        entry[key].as_i64().map(|offset| offset.clamp(-999, 999) as i16).ok_or(Flaw::BadValue)
    };
    let toward = || match entry["dir"].as_str() {
        Some("N") => Ok(Direction::Up),
        Some("E") => Ok(Direction::Right),
        Some("S") => Ok(Direction::Down),
        Some("W") => Ok(Direction::Left),
        _ => Err(Flaw::BadDirection),
    };
    let name = Some(&entry["command"]).filter(|name| !name.is_null()).ok_or(Flaw::NoCommand)?;
    Ok(match &*name.as_str().unwrap_or_default().to_ascii_uppercase() {
        "MOVE" => Command::Move(unit()?, toward()?),
        "GATHER" => Command::Gather(unit()?, toward()?),
        "DROP" => Command::Drop(
            unit()?,
            toward()?,
            entry["value"].as_u64().ok_or(Flaw::BadValue)?.try_into().unwrap_or(u32::MAX),
        ),
        "CREATE" => Command::Create(
            Kind::BUILT
                .into_iter()
                .find(|kind| entry["type"] == kind.name())
                .ok_or(Flaw::BadType)?,
        ),
        "SHOOT" => Command::Shoot(unit()?, offset("dx")?, offset("dy")?),
        "MELEE" => {
            let tile = toward()
                .map(Direction::offset)
                .or_else(|_| offset("dx").and_then(|dx| Ok((dx, offset("dy")?))));
            let target = id("target").unwrap_or(UnitId(0));
            Command::Melee(
                unit()?,
                tile.ok()
                    .filter(|_| target.0 == 0)
                    .map_or(Aim::Unit(target), |(dx, dy)| Aim::Tile(dx, dy)),
            )
        }
        "IDENTIFY" => {
            let named = if entry["unit"].is_null() { None } else { Some(unit()?) };
            Command::Identify(named, shortened(entry["name"].as_str().unwrap_or_default()))
        }
        _ => return Err(Flaw::UnknownCommand),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let word = |command| match command {
            Command::Garbled(_, flaw) => format!("{flaw:?}"),
            command => command.to_string(),
        };
        commands(&Mail { lines: text.into(), lost_a_line: false }).into_iter().map(word).collect()
    }

    #[test]
    fn filler_is_ignored_and_a_bad_entry_costs_no_other() {
        let line = r#"{"client_turn":3,"commands":[
            {"command":"create","unit":0,"dir":null,"type":"tank","dx":0,"dy":0,"target":0},
            null, {"command":"DEPOSIT"}, {"command":"MOVE","unit":2,"dir":"n"}, {"command":"MOVE","unit":"2","dir":"N"},
            {"command":"DROP","unit":2,"dir":"N","value":-5}, {"command":"CREATE","type":"base"}, {"command":"SHOOT","unit":2},
            {"command":"MELEE","unit":2,"dir":"W","target":0}, {"command":"MELEE","unit":2,"target":9,"dx":0,"dy":0}]}"#;
        let expected = [
            "CREATE tank",
            "NoCommand",
            "UnknownCommand",
            "BadDirection",
            "BadUnit",
            "BadValue",
            "BadType",
            "BadValue",
            "MELEE unit 2 at -1,0",
            "MELEE unit 2 at unit 9",
        ];
        assert_eq!(read(&line.replace('\n', "")), expected);
    }

    #[test]
    fn a_line_of_junk_costs_no_later_line() {
        let text = "{}\n[]\nhello\n\n\u{feff}{\"commands\":[{\"command\":\"IDENTIFY\",\"name\":\"A\"}]}\r\n";
        assert_eq!(read(text), ["NoBatch", "NoBatch", "NoBatch", "IDENTIFY as “A”"]);
    }

    #[test]
    fn a_flood_is_cut_to_what_a_turn_takes() {
        let batch = read(&"{\"commands\":[1,2,3]}\n".repeat(5000));
        assert_eq!((batch.len(), &*batch[batch.len() - 1]), (MAX_COMMANDS + 1, "TooMuch"));
    }
}
