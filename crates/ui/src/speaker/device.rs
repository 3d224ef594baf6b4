//! Sound on a desktop that is not Linux, through its default device. With none it is silent.

use std::num::NonZero;

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use crate::sound::RATE;

pub(crate) struct Speaker(Option<MixerDeviceSink>);

impl Speaker {
    pub(crate) fn new() -> Self {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok();
        sink.iter_mut().for_each(|sink| sink.log_on_drop(false));
        Self(sink)
    }

    pub(crate) fn play(&self, samples: Vec<f32>) {
        if let Some((sink, rate)) = self.0.as_ref().zip(NonZero::new(RATE)) {
            sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
        }
    }
}
