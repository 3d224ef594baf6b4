//! `turnback games`: the games, with their options and bots.

use std::io;

use serde::Serialize;
use turnback_ai::About;
use turnback_core::{Files, printable};
use turnback_rules::{Games, Rules};
use turnback_storage::Disk;

use crate::Console;

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    about: &'a About,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    folders: Vec<Folder>,
}

#[derive(Serialize)]
struct Folder {
    name: String,
    summary: String,
}

/// Those that come with a game, and can be played.
fn shipped_folders(rules: &dyn Rules) -> Vec<Folder> {
    let Some(folders) = rules.about().folders else { return Vec::new() };
    let folder = |name: String| {
        let choice = (folders.option.to_owned(), format!("{}/{name}", folders.shipped));
        let summary = rules.set_up(&[choice], &Disk).ok()?.billing().summary;
        Some(Folder { name, summary })
    };
    Disk.list(folders.shipped).into_iter().filter_map(folder).collect()
}

pub(crate) fn list(games: &Games, json: bool, console: &mut Console) -> io::Result<()> {
    if json {
        let listed = |rules| Listed { about: Rules::about(rules), folders: shipped_folders(rules) };
        return console.print_json(&games.iter().map(|rules| listed(&**rules)).collect::<Vec<_>>());
    }
    let out = &mut console.output;
    for (index, rules) in games.iter().enumerate() {
        let game = rules.about();
        let pace = if game.ticks_per_second.is_some() { "real-time" } else { "turn-based" };
        writeln!(out, "{}{} ({pace})", if index == 0 { "" } else { "\n" }, game.name)?;
        writeln!(out, "  {}", game.summary)?;
        for (folder, place) in shipped_folders(&**rules).iter().zip(0..) {
            let heading =
                if place == 0 { "\n  Shipped, each a name for any command:\n" } else { "" };
            writeln!(out, "{heading}    {:<22}{}", printable(&folder.name), folder.summary)?;
        }
        if !game.options.is_empty() {
            writeln!(out, "\n  Options, for --set:")?;
        }
        for option in &game.options {
            let otherwise = option
                .default_when
                .filter(|&(_, value)| value != option.default)
                .map(|((key, is), value)| format!(", or {value} with {key}={is}"));
            let only = option.only_when.map(|(key, is)| format!("; only with {key}={is}"));
            let notes = otherwise.unwrap_or_default() + &only.unwrap_or_default();
            let form = format!("{}={}", option.key, option.kind);
            let gap = if form.len() < 21 { String::new() } else { format!("\n{:26}", "") };
            writeln!(out, "    {:<22}{}", form + &gap, option.help)?;
            writeln!(out, "    {:<22}(default {}{notes})", "", option.default)?;
        }
        writeln!(out, "\n  Bots, for --bots:")?;
        for bot in game.bots.iter().chain(&game.bot_family) {
            writeln!(out, "    {:<22}{}", bot.name, bot.summary)?;
        }
    }
    Ok(())
}
