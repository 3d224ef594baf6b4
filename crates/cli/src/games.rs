//! `turnback games`: the games, with their options and bots.

use std::io;

use turnback_rules::Games;

use crate::Console;

pub(crate) fn list(games: &Games, json: bool, console: &mut Console) -> io::Result<()> {
    if json {
        return console.print_json(&games.iter().map(|rules| rules.about()).collect::<Vec<_>>());
    }
    let out = &mut console.output;
    for (index, game) in games.iter().map(|rules| rules.about()).enumerate() {
        let pace = if game.ticks_per_second.is_some() { "real-time" } else { "turn-based" };
        writeln!(out, "{}{} ({pace})", if index == 0 { "" } else { "\n" }, game.name)?;
        writeln!(out, "  {}", game.summary)?;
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
        for bot in &game.bots {
            writeln!(out, "    {:<22}{}", bot.name, bot.summary)?;
        }
    }
    Ok(())
}
