//! egui's accessibility tree as elements of the page, for screen readers and for tests.

use std::collections::HashMap;
use std::sync::mpsc;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use egui::{Context, Event};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/browser/mirror.js")]
extern "C" {
    fn listen(on_request: JsValue);
    fn show(elements: &str);
}

pub(super) struct Mirror {
    requests: mpsc::Receiver<ActionRequest>,
    shown: Vec<Element>,
}

#[derive(PartialEq, Serialize)]
struct Element {
    id: String,
    /// As ARIA names it. Plain text has none.
    role: Option<&'static str>,
    name: String,
    value: Option<String>,
    /// A slider's least and greatest values.
    range: Option<[f64; 2]>,
    is_on: Option<bool>,
    is_disabled: bool,
    has_focus: bool,
    /// Left, top, width and height, in the page's pixels.
    place: [i32; 4],
}

impl Mirror {
    pub(super) fn new(ctx: &Context) -> Self {
        ctx.enable_accesskit();
        let (asked, requests) = mpsc::channel();
        let ctx = ctx.clone();
        let on_request = move |id: String, what: String| {
            let action = match &*what {
                "focus" => Action::Focus,
                "more" => Action::Increment,
                "less" => Action::Decrement,
                _ => Action::Click,
            };
            let target_node = NodeId(id.parse().unwrap_or_default());
            asked
                .send(ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None })
                .ok();
            ctx.request_repaint();
        };
        listen(Closure::<dyn Fn(_, _)>::new(on_request).into_js_value());
        Self { requests, shown: Vec::new() }
    }

    /// What has been done to the elements since the last frame.
    pub(super) fn requests(&self) -> impl Iterator<Item = Event> {
        self.requests.try_iter().map(Event::AccessKitActionRequest)
    }

    /// egui gives the whole tree in each frame.
    pub(super) fn show(&mut self, tree: &TreeUpdate, zoom: f32) {
        let nodes: HashMap<_, _> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let mut elements = Vec::new();
        let mut left: Vec<_> = tree.tree.iter().map(|tree| tree.root).collect();
        while let Some(id) = left.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            elements.extend(Element::of(id, node, &nodes, tree.focus, zoom.into()));
            left.extend(node.children().iter().rev());
        }
        if elements != self.shown {
            show(&serde_json::to_string(&elements).unwrap_or_default());
            self.shown = elements;
        }
    }
}

impl Element {
    fn of(
        id: NodeId,
        node: &Node,
        nodes: &HashMap<NodeId, &Node>,
        focus: NodeId,
        zoom: f64,
    ) -> Option<Self> {
        let role = match node.role() {
            Role::TextRun | Role::Window | Role::ScrollBar => return None,
            Role::Label => None,
            Role::TextInput | Role::MultilineTextInput => Some("textbox"),
            Role::CheckBox => Some("checkbox"),
            Role::ComboBox => Some("combobox"),
            Role::Slider => Some("slider"),
            Role::SpinButton => Some("spinbutton"),
            Role::ProgressIndicator => Some("progressbar"),
            Role::Image => Some("img"),
            _ => node.supports_action(Action::Click).then_some("button"),
        };
        let text = |node: &Node| node.label().or(node.value()).map(str::to_owned);
        let labelled = node.labelled_by().first().and_then(|label| text(nodes.get(label)?));
        let name = match role {
            Some(_) => labelled.or(node.label().map(str::to_owned)),
            None => text(node),
        };
        let bounds = node.bounds()?;
        Some(Self {
            id: id.0.to_string(),
            role,
            name: name.filter(|name| !name.is_empty())?,
            value: node
                .numeric_value()
                .map(|it| it.to_string())
                .or(role.and(node.value()).map(str::to_owned)),
            range: node.min_numeric_value().zip(node.max_numeric_value()).map(<[f64; 2]>::from),
            is_on: node.toggled().map(|it| it == Toggled::True),
            is_disabled: node.is_disabled(),
            has_focus: id == focus,
            place: [bounds.x0, bounds.y0, bounds.width(), bounds.height()]
                .map(|it| (it * zoom) as i32),
        })
    }
}
