//! The options of a setup: all that it takes, and where they differ from a host's.

use turnback_ai::Dial;
use turnback_core::{OptionKind, OptionSpec, Options, choose};

use crate::facts::Facts;

/// The values of a game's options. Those that only one folder has are passed over.
fn resolved(specs: &[OptionSpec], choices: &[(String, String)]) -> Option<Options> {
    let is_the_games = |(key, _): &&(String, String)| choose("", key, specs, |it| it.key).is_ok();
    let choices: Vec<_> = choices.iter().filter(is_the_games).cloned().collect();
    Options::resolve(specs, &choices).ok()
}

/// Each option's key, with a line on what it is, takes and does.
pub(crate) fn help(facts: &Facts) -> Vec<(String, String)> {
    let rules = facts.variant.rules();
    let dials = facts.variant.billing().dials;
    let specs = &rules.about().options;
    let values = resolved(specs, &facts.choices);
    let line = |key: &str, value: &str, takes: &str| {
        let help = specs.iter().find(|it| it.key == key).map_or("", |it| it.help);
        (key.to_owned(), format!("Is {value}, and takes {takes}. {help}").trim_end().to_owned())
    };
    let of_spec = |spec: &OptionSpec| {
        let value = values.as_ref().map_or(spec.default, |it| it.text(spec.key));
        line(spec.key, value, &spec.kind.to_string())
    };
    let of_dial = |Dial { key, values, chosen }: &Dial| {
        let takes = if values.is_empty() { "a whole number".to_owned() } else { values.join("|") };
        line(key, &chosen.join(","), &takes)
    };
    let plain = specs.iter().filter(|spec| dials.iter().all(|dial| dial.key != spec.key));
    plain.map(of_spec).chain(dials.iter().map(of_dial)).collect()
}

/// An option's value with its paths left blank, as each player keeps files in a place of their own.
fn without_paths<'a>(spec: &OptionSpec, options: &'a Options) -> Vec<Option<&'a str>> {
    let word = |words: &[&str], item: &'a str| words.contains(&item).then_some(item);
    match spec.kind {
        OptionKind::File(words) => vec![word(words, options.text(spec.key))],
        OptionKind::Files(words) => options.list(spec.key).map(|it| word(words, it)).collect(),
        _ => vec![Some(options.text(spec.key))],
    }
}

/// The key of an option that a host has set otherwise, and the host's value.
pub(crate) fn difference(facts: &Facts, hosts: &[(String, String)]) -> Option<(String, String)> {
    let rules = facts.variant.rules();
    let dials = facts.variant.billing().dials;
    let specs = &rules.about().options;
    let ours = resolved(specs, &facts.choices)?;
    let theirs = resolved(specs, hosts)?;
    let differs = |spec: &&OptionSpec| {
        // What a dial's default stands for depends on the host's files.
        dials.iter().all(|dial| dial.key != spec.key)
            && without_paths(spec, &ours) != without_paths(spec, &theirs)
    };
    let other_number = |dial: &Dial| {
        let (key, value) = hosts.iter().rfind(|(key, _)| *key == dial.key)?;
        let number = value.trim().parse::<i64>().ok()?.to_string();
        (dial.values.is_empty() && dial.chosen != [number]).then(|| (key.clone(), value.clone()))
    };
    let spec = specs.iter().find(differs);
    spec.map(|it| (it.key.to_owned(), theirs.text(it.key).to_owned()))
        .or_else(|| dials.iter().find_map(other_number))
}
