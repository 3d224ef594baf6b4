//! Sound in a page.

use wasm_bindgen::prelude::*;

use crate::sound::RATE;

#[wasm_bindgen(module = "/src/browser/speaker.js")]
extern "C" {
    pub(crate) type Speaker;
    #[wasm_bindgen(constructor)]
    fn at_rate(rate: u32) -> Speaker;
    #[wasm_bindgen(method)]
    pub(crate) fn play(this: &Speaker, samples: Vec<f32>);
}

impl Speaker {
    pub(crate) fn new() -> Self {
        Self::at_rate(RATE)
    }
}
