//! A page's gamepads, through the browser's Gamepad API.

use egui::vec2;
use wasm_bindgen::prelude::*;

use super::Reading;

#[wasm_bindgen(module = "/src/gamepad/browser.js")]
extern "C" {
    #[wasm_bindgen(js_name = watch)]
    fn watch_the_page(report: JsValue);
}

/// Reports each device's readings for as long as the page lasts, and `None` when one has gone.
pub(super) fn watch(report: impl Fn(usize, Option<Reading>) + 'static) {
    let report = Closure::<dyn Fn(usize, f32, f32, Option<u16>)>::new(
        move |device, x, y, buttons: Option<u16>| {
            report(device, buttons.map(|buttons| Reading { stick: vec2(x, y), buttons }));
        },
    );
    watch_the_page(report.into_js_value());
}
