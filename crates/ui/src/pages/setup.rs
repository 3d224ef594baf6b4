//! Setup: who takes each seat, the game's options and the seed, beside the match that they give.

use std::path::Path;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Button, Color32, ComboBox, DragValue, Id, Key, Response, Sense, Slider, TextEdit, Ui, vec2,
};
use turnback_ai::{Dial, HUMAN};
use turnback_core::{OptionKind, OptionSpec, Projection, Seat};
use turnback_platform::IN_BROWSER;
use turnback_runtime::random_seed;

use crate::state::{AppAction, Form, FormEdit, SetupAction};
use crate::store::AppStore;
use crate::theme::{self, BODY, GAP, PADDING, SMALL};
use crate::widgets::{self, FIELD_MARGIN, card, field, in_words, named, note, segments};

/// A number with more values than this gets a slider, not a button for each.
const MAX_SEGMENTS: usize = 9;
/// Of the menu before a path, and of the button after it.
const MENU_WIDTH: f32 = 124.0;
const OPEN_WIDTH: f32 = 96.0;

pub(crate) struct SetupPage(Projection<Option<Arc<Form>>, SetupAction>);

impl SetupPage {
    pub(crate) fn new(store: &AppStore) -> Self {
        Self(store.project(|state| state.form.clone(), AppAction::Setup))
    }

    pub(crate) fn show(&self, ui: &mut Ui) {
        let Some(form) = self.0.get() else { return };
        let mut edit = None;
        let mut wish = None;
        if widgets::is_unclaimed(ui, Key::Enter) {
            wish = Some(SetupAction::Start);
        }
        widgets::page(ui, "setup", |ui| {
            ui.horizontal(|ui| {
                if widgets::title_with_back(ui, &form.title()) {
                    wish = Some(SetupAction::Back);
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if form.is_for_lobby {
                        return;
                    }
                    if widgets::lab_button(ui, true, "📊 Lab") {
                        wish = Some(SetupAction::OpenLab);
                    }
                    if widgets::workshop_button(ui, &form.game, true) {
                        wish = Some(SetupAction::OpenWorkshop);
                    }
                });
            });
            ui.spacing_mut().item_spacing.x = PADDING;
            let height = ui.available_height();
            widgets::two_columns(ui, 0.55, |ui, is_first| {
                // On a phone, Start is above the fold.
                if is_first == widgets::is_narrow(ui) {
                    wish = preview_and_start(ui, &form, height).or(wish.take());
                } else {
                    ui.spacing_mut().item_spacing.x = GAP;
                    card(ui, |ui| seats(ui, &form, &mut edit));
                    card(ui, |ui| options(ui, &form, &mut edit));
                }
            });
        });
        super::ask(&self.0, edit.or(wish));
    }
}

fn preview_and_start(ui: &mut Ui, form: &Form, height: f32) -> Option<SetupAction> {
    card(ui, |ui| {
        let width = ui.available_width();
        let most = if widgets::is_narrow(ui) { 170.0 } else { height - 170.0 };
        let (rect, _) =
            ui.allocate_exact_size(vec2(width, (width * 0.87).min(most)), Sense::hover());
        if let Some(preview) = &form.preview {
            let mut painter = ui.painter_at(rect);
            painter.set_opacity(if form.problem.is_some() { 0.25 } else { 1.0 });
            form.game.paint_still(&painter, rect, &preview.timeline, 0);
        }
        match &form.problem {
            Some(problem) => widgets::problem(ui, problem),
            None => drop(note(ui, form.preview.as_ref().map_or("", |it| &it.billing.summary))),
        }
    });
    let buttons = ui.add_enabled_ui(form.problem.is_none(), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            if form.is_for_lobby {
                let apply = widgets::primary(ui, "Change the match");
                return ui
                    .add_sized([ui.available_width(), 48.0], apply)
                    .clicked()
                    .then_some(SetupAction::Start);
            }
            let start =
                ui.add_sized([ui.available_width() * 0.55, 48.0], widgets::primary(ui, "Start"));
            let host = ui.add_sized([ui.available_width(), 48.0], Button::new("Host a game"));
            let host = host.on_hover_text("Play this with friends, each at their own computer.");
            start
                .clicked()
                .then_some(SetupAction::Start)
                .or(host.clicked().then_some(SetupAction::Host))
        })
    });
    buttons.inner.inner
}

const PYTHON: &str = "py:bot.py";

fn seats(ui: &mut Ui, form: &Form, edit: &mut Option<SetupAction>) {
    let about = form.game.about();
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.heading("Seats");
    let human = (HUMAN, "Someone at this keyboard.");
    let outside =
        about.outside_bot.map(|example| (example, "Another program, which is listening already."));
    let brought = form.preview.as_ref().map_or(&[][..], |preview| &preview.brought);
    let family = about.bot_family.map_or("", |family| family.summary);
    let choices: Vec<_> = [human]
        .into_iter()
        .chain(about.bots.iter().map(|bot| (bot.name, bot.summary)))
        .chain(brought.iter().map(|name| (name.as_str(), family)))
        .chain(outside)
        .chain(
            (!IN_BROWSER)
                .then_some((PYTHON, "A Python file with a function act(observation, mask).")),
        )
        .collect();
    let is_outside = |name: &str| {
        name != HUMAN
            && about.bots.iter().all(|bot| bot.name != name)
            && !brought.iter().any(|it| it == name)
    };
    let title = |name: &str| match name.split(':').next() {
        _ if !is_outside(name) => in_words(name),
        Some("py") => "Python bot".to_owned(),
        _ => "Outside bot".to_owned(),
    };
    for (player, seat) in
        form.preview.iter().flat_map(|preview| form.players(preview)).zip((0..).map(Seat))
    {
        field(ui, &about.seat_name(seat), Some((form.game.seat_colour)(seat)), |ui, label| {
            let width = if is_outside(player) { 130.0 } else { ui.available_width() };
            let menu = ComboBox::from_id_salt(seat.0).selected_text(title(player)).width(width);
            let menu = menu.show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for &(name, summary) in &choices {
                    let item = Button::selectable(
                        title(name) == title(player),
                        two_lines(&title(name), &widgets::with_quotes(summary)),
                    );
                    if named(ui.add(item), &format!("Seat {}", title(name))).clicked() {
                        *edit = Some(SetupAction::Edit(FormEdit::Player(seat, name.to_owned())));
                    }
                }
            });
            menu.response.labelled_by(label.id);
            if is_outside(player) {
                let mut name = player.to_owned();
                let text = TextEdit::singleline(&mut name)
                    .margin(FIELD_MARGIN)
                    .desired_width(ui.available_size_before_wrap().x - GAP);
                if ui.add(text).labelled_by(label.id).changed() {
                    *edit = Some(SetupAction::Edit(FormEdit::Player(seat, name)));
                }
            }
        });
    }
}

fn two_lines(title: &str, detail: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, font) in
        [(title, theme::bold(BODY)), (&format!("\n{detail}"), theme::regular(SMALL))]
    {
        job.append(text, 0.0, TextFormat::simple(font, Color32::PLACEHOLDER));
    }
    job
}

fn options(ui: &mut Ui, form: &Form, edit: &mut Option<SetupAction>) {
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.heading("Options");
    let values = form.options().ok();
    let specs = &form.game.about().options;
    let dials = form.preview.as_ref().map_or(&[][..], |preview| &preview.billing.dials);
    // A folder that was chosen on Home is seldom changed here.
    let folder =
        form.game.about().folders.map(|it| it.option).filter(|&it| form.choice(it).is_some());
    let list = |ui: &mut Ui, are_advanced, edit: &mut Option<SetupAction>| {
        let is_advanced =
            |spec: &OptionSpec| spec.is_advanced || folder.is_some_and(|it| it == spec.key);
        let listed = specs.iter().filter(|spec| dials.iter().all(|dial| dial.key != spec.key));
        for spec in listed.filter(|spec| is_advanced(spec) == are_advanced) {
            let Some(values) = values.as_ref().filter(|values| values.applies(spec)) else {
                continue;
            };
            field(ui, spec.label, None, |ui, label| {
                let label = label.on_hover_text(spec.help);
                if let Some(value) = option(ui, form, spec, values.text(spec.key), &label) {
                    *edit = Some(SetupAction::Edit(FormEdit::Option(spec.key.to_owned(), value)));
                }
                let takes_a_file = matches!(spec.kind, OptionKind::File(_) | OptionKind::Files(_));
                let is_a_folder = form.game.about().folders.is_some_and(|it| it.option == spec.key);
                if takes_a_file
                    && !is_a_folder
                    && named(ui.button("Open…"), &format!("Open a file: {}", spec.label)).clicked()
                {
                    *edit = Some(SetupAction::Browse(spec.clone()));
                }
            });
        }
    };
    list(ui, false, edit);
    for dial in dials.iter().filter(|dial| dial.values.len() != 1) {
        let name = in_words(&dial.key.replace('_', " "));
        field(ui, &name, None, |ui, label| {
            if let Some(value) = dialled(ui, &name, dial, form.choice(&dial.key), &label) {
                *edit = Some(SetupAction::Edit(FormEdit::Option(dial.key.clone(), value)));
            }
        });
    }
    if !form.is_for_lobby {
        seed(ui, form, edit);
    }
    if specs.iter().any(|spec| spec.is_advanced) {
        egui::CollapsingHeader::new("More options").show_unindented(ui, |ui| list(ui, true, edit));
    }
}

fn seed(ui: &mut Ui, form: &Form, edit: &mut Option<SetupAction>) {
    field(ui, "Seed", None, |ui, label| {
        let label = label.on_hover_text("The same seed and the same moves give the same match.");
        let mut seed = form.seed.clone();
        let text = TextEdit::singleline(&mut seed)
            .id(Id::unique("seed"))
            .margin(FIELD_MARGIN)
            .char_limit(20)
            .desired_width(130.0);
        if ui.add(text).labelled_by(label.id).changed() {
            *edit = Some(SetupAction::Edit(FormEdit::Seed(seed)));
        }
        if named(ui.button("🎲 Roll"), "Roll").clicked() {
            *edit = Some(SetupAction::Edit(FormEdit::Seed(random_seed().to_string())));
        }
    });
}

/// The control for an option that the setup describes. It gives the new value if the user changed it.
fn dialled(
    ui: &mut Ui,
    name: &str,
    dial: &Dial,
    choice: Option<&str>,
    label: &Response,
) -> Option<String> {
    let values = || dial.values.iter().map(|value| (value.clone(), in_words(value)));
    match &dial.chosen[..] {
        [number] if dial.values.is_empty() => {
            let mut number: i32 = choice.unwrap_or(number).parse().ok()?;
            let typed = ui.add_sized([64.0, 34.0], DragValue::new(&mut number));
            typed.labelled_by(label.id).changed().then(|| number.to_string())
        }
        [chosen] => segments(ui, name, chosen, values()),
        each => {
            let mut chosen = each.to_vec();
            for (value, seat) in chosen.iter_mut().zip(1..) {
                crate::compact::menu(ui, &format!("{name} {seat}"), value, values().collect());
            }
            (chosen != each).then(|| chosen.join(","))
        }
    }
}

/// The control for an option. It gives the new value if the user changed it.
fn option(
    ui: &mut Ui,
    form: &Form,
    spec: &OptionSpec,
    value: &str,
    label: &Response,
) -> Option<String> {
    let chosen = value.to_owned();
    match &spec.kind {
        OptionKind::Choice(words) => segments(
            ui,
            spec.label,
            &chosen,
            words.iter().map(|&word| (word.to_owned(), in_words(word))),
        ),
        OptionKind::Number(range) if range.clone().count() <= MAX_SEGMENTS => segments(
            ui,
            spec.label,
            &chosen,
            range.clone().map(|it| (it.to_string(), it.to_string())),
        ),
        OptionKind::Number(range) => {
            let mut number: u32 = value.parse().ok()?;
            let typed =
                ui.add_sized([64.0, 34.0], DragValue::new(&mut number).range(range.clone()));
            ui.spacing_mut().slider_width = ui.available_size_before_wrap().x - GAP;
            let dragged =
                widgets::slider(ui, Slider::new(&mut number, range.clone()).show_value(false));
            (typed.labelled_by(label.id) | dragged.labelled_by(label.id))
                .changed()
                .then(|| number.to_string())
        }
        OptionKind::File(words) | OptionKind::Files(words) => file(ui, form, spec, words, label),
        _ => None,
    }
}

/// A menu of what the game has built in and the files to hand, and a field for any other path.
fn file(
    ui: &mut Ui,
    form: &Form,
    spec: &OptionSpec,
    words: &[&str],
    label: &Response,
) -> Option<String> {
    let mut path = form.choice(spec.key).unwrap_or_default().to_owned();
    let current = if path.trim().is_empty() { spec.default } else { &path };
    let is_a_list = matches!(spec.kind, OptionKind::Files(_));
    let chosen: Vec<_> = current.split(|it| is_a_list && it == ',').map(str::trim).collect();
    let name = |choice: &str| {
        in_words(&Path::new(choice).file_stem().unwrap_or_default().to_string_lossy())
    };
    // In a list, a choice is put in or taken out.
    let with = |choice: &str| {
        let kept = chosen.iter().copied().filter(|&other| is_a_list && other != choice);
        let added = (!is_a_list || !chosen.contains(&choice)).then_some(choice);
        Some(kept.chain(added).collect::<Vec<_>>().join(",")).filter(|it| it != spec.default)
    };
    let suits = |file: &&str| {
        let own = Path::new(file).extension().unwrap_or_default();
        spec.extensions.is_empty()
            || spec.extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted))
    };
    let files = form.preview.iter().flat_map(|preview| &preview.files).map(String::as_str);
    let mut picked = None;
    let names = chosen.iter().map(|choice| name(choice)).collect::<Vec<_>>().join(" + ");
    let menu = ComboBox::from_id_salt(spec.key).selected_text(names).width(MENU_WIDTH).truncate();
    let menu = ui.allocate_ui(vec2(MENU_WIDTH, 34.0), |ui| {
        menu.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for choice in words.iter().copied().chain(files.filter(suits)) {
                let item = ui.selectable_label(chosen.contains(&choice), name(choice));
                if named(item, &name(choice)).clicked() {
                    picked = Some(with(choice).unwrap_or_default());
                }
            }
        })
    });
    menu.inner.response.labelled_by(label.id);

    // Nobody knows the paths of a page's files.
    if IN_BROWSER {
        return picked;
    }
    let text = TextEdit::singleline(&mut path)
        .id(Id::unique(spec.key))
        .margin(FIELD_MARGIN)
        .hint_text("or a path");
    let typed = ui
        .add(text.desired_width(ui.available_size_before_wrap().x - OPEN_WIDTH))
        .labelled_by(label.id)
        .changed();
    picked.or(typed.then_some(path))
}
