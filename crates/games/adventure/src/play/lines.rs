//! From a typed line to commands that have been carried out and paid for.

use turnback_core::printable;

use super::{Done, Play, Setback, refusal, say};
use crate::parser::{Request, Verb, parse, words_of};
use crate::{Event, Tone, Verdict};

const HELP: &str = "Say what you do: LOOK, EXAMINE, TAKE, DROP, PUT something IN something, OPEN, UNLOCK, LIGHT, GIVE, \
    ASK someone ABOUT something, ATTACK, WAIT, INVENTORY, or a direction such as NORTH or N. A world may know other verbs too. \
    IT, ALL, AGAIN and OOPS work, and so do orders such as “guard, follow me”. SCORE, UNDO, SAVE, RESTORE, RESTART, \
    TRANSCRIPT, BRIEF and VERBOSE take no time.";

impl Play<'_, '_> {
    pub(crate) fn hear(&mut self, line: &str) {
        self.cx.announce(Event::Typed(printable(line.trim())));
        let words = words_of(line);
        if self.is_strict || !words.contains(['.', ';']) && !words.contains("then ") {
            return self.run(&words);
        }
        let sentences = words.split(['.', ';']).flat_map(|sentence| sentence.split(" then "));
        let commands = sentences.map(|it| {
            it.trim_matches([' ', ',']).trim_start_matches("then ").trim_end_matches(" and")
        });
        self.memory.queue =
            commands.filter(|command| !command.is_empty()).map(String::from).collect();
        self.next_command();
    }

    pub(crate) fn next_command(&mut self) {
        let command = self.memory.queue.pop_front().unwrap_or_default();
        self.run(&command);
    }

    fn run(&mut self, command: &str) {
        let done = self.understand(command);
        let outcome = self.report(done);
        if !matches!(outcome, Verdict::Ok | Verdict::Hit | Verdict::Miss | Verdict::Already) {
            self.memory.queue.clear();
        }
        self.story.clock = self.story.clock.saturating_add(*self.time);
        self.cx.announce(Event::Did { outcome, time: *self.time });
    }

    pub(super) fn report(&mut self, done: Done) -> Verdict {
        done.unwrap_or_else(|Setback { verdict, text, takes_time }| {
            if !text.is_empty() {
                self.tell(if takes_time { Tone::Prose } else { Tone::Aside }, text);
            }
            verdict
        })
    }

    fn understand(&mut self, command: &str) -> Done {
        let (first, rest) = command.split_once(' ').unwrap_or((command, ""));
        if command.is_empty() {
            return refusal(Verdict::Empty, format_args!(""));
        }
        if self.is_strict {
            let Some(request) = parse(self.atlas, command, true) else {
                return self.puzzle_over(first);
            };
            return self.carry_out(&request);
        }
        let stumble = self.memory.stumble.take();
        let question = self.memory.question.take();
        let again = match (first, stumble) {
            ("again" | "g", _) if self.memory.last.is_empty() => {
                return refusal(Verdict::Cannot, format_args!("There is nothing to do again."));
            }
            ("again" | "g", _) => Some(self.memory.last.clone()),
            ("oops" | "o", Some(slip)) if !rest.is_empty() => Some(
                self.memory
                    .last
                    .split(' ')
                    .map(|word| if word == slip { rest } else { word })
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            ("oops" | "o", _) => {
                return refusal(
                    Verdict::Cannot,
                    format_args!(
                        "OOPS and a word mends a word that I did not know in the last line."
                    ),
                );
            }
            _ => None,
        };
        let command = again.as_deref().unwrap_or(command);
        self.memory.last.replace_range(.., command);
        let request = parse(self.atlas, command, false);
        match (request, question) {
            (Some(request), _) => self.carry_out(&request),
            (None, _) if command.contains(" , ") => self.order_about(command),
            (None, Some((mut request, slot))) if self.knows_all_of(command) => {
                let noun = request.nouns[slot].get_or_insert_default();
                *noun = words_of(&format!("{command} {noun}"));
                let request = Request {
                    verb: request.verb,
                    nouns: request.nouns.each_ref().map(Option::as_deref),
                };
                self.memory.last = spelled_out(&request, request.verb.word(self.atlas));
                self.carry_out(&request)
            }
            (None, _) => self.puzzle_over(command.split(' ').next().unwrap_or_default()),
        }
    }

    fn puzzle_over(&mut self, word: &str) -> Done {
        if crate::verbs().any(|verb| verb == word) && !self.is_strict || word == "turn" {
            let hint = if matches!(word, "turn" | "switch") {
                " Say TURN ON or TURN OFF, and what."
            } else {
                ""
            };
            return refusal(
                Verdict::UnknownVerb,
                format_args!("I understood you only as far as “{word}”.{hint}"),
            );
        }
        self.memory.stumble = (!self.is_strict).then(|| word.to_owned());
        refusal(Verdict::UnknownVerb, format_args!("I don't know the verb “{word}”."))
    }

    pub(super) fn carry_out(&mut self, request: &Request<&str>) -> Done {
        let done = match request.verb {
            Verb::Look => self.in_the_room(Verb::Look, |play| play.look_around(true)),
            Verb::Inventory => Ok(self.inventory()),
            Verb::Wait => {
                self.in_the_room(Verb::Wait, |play| play.tell(Tone::Prose, "Time passes."))
            }
            Verb::Examine => self.examine(request),
            Verb::Go | Verb::Back => self.go(request),
            Verb::Take | Verb::Drop | Verb::Put | Verb::Give | Verb::Ask => self.handle(request),
            Verb::Open | Verb::Close | Verb::Lock | Verb::Unlock | Verb::TurnOn | Verb::TurnOff => {
                self.operate(request)
            }
            Verb::Talk => self.talk(request),
            Verb::Attack => self.attack(request),
            Verb::Own(place) => self.improvise(request, place),
            verb => return Ok(self.about_the_game(verb)),
        };
        if done.as_ref().map_or_else(|setback| setback.takes_time, |_| true) {
            let number = if request.verb == Verb::Back { Verb::Go } else { request.verb }.number();
            *self.time += number.map_or(0, |number| u32::from(self.atlas.times[number]));
        }
        done
    }

    fn about_the_game(&mut self, verb: Verb) -> Verdict {
        match verb {
            Verb::Help => self.tell(Tone::Aside, HELP),
            Verb::Score => self.tell_score(),
            Verb::Brief | Verb::Verbose => {
                self.memory.is_brief = verb == Verb::Brief;
                say!(
                    self,
                    Aside,
                    "Rooms will be described {}.",
                    if verb == Verb::Brief {
                        "only when you first come in"
                    } else {
                        "whenever you come in"
                    }
                );
            }
            _ => {
                self.tell(
                    Tone::Aside,
                    "That works on a line of its own, in the app or a terminal.",
                );
            }
        }
        Verdict::Ok
    }

    pub(crate) fn tell_score(&mut self) {
        match (self.story.score, self.atlas.max_score, self.story.clock) {
            (_, 0, clock) => {
                say!(self, Aside, "This world keeps no score. The clock stands at {clock}.");
            }
            (score, most, clock) => say!(
                self,
                Aside,
                "You have scored {score} of {most}, and the clock stands at {clock}."
            ),
        }
    }
}

/// A command that means the same as a request.
fn spelled_out(Request { verb, nouns: [thing, other] }: &Request<&str>, word: &str) -> String {
    let link = match verb {
        Verb::Take | Verb::Ask => "from",
        Verb::Put => "in",
        Verb::Give => "to",
        _ => "with",
    };
    let about = if *verb == Verb::Talk { " about" } else { "" };
    words_of(&format!(
        "{word}{about} {} {}",
        thing.unwrap_or_default(),
        other.map(|other| format!("{link} {other}")).unwrap_or_default()
    ))
}
