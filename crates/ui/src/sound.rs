//! Sound effects as data, and the samples that they come to.

use std::f32::consts::TAU;

use egui::{Context, Id};

/// Samples a second.
pub(crate) const RATE: u32 = 44_100;
/// A note that began at full strength would click.
const ATTACK_SECONDS: f32 = 0.004;
const CUES: &str = "sounds that were cued";

/// A sound effect: some notes that are played together.
///
/// ```
/// # use turnback_ui::{Note, Sound, Wave};
/// const COIN: Sound = Sound::new("coin", &[
///     Note::new(Wave::Square, 990.0, 70),
///     Note::new(Wave::Square, 1320.0, 220).after(70),
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    name: &'static str,
    notes: &'static [Note],
}

/// A tone or a noise that is struck, and dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    wave: Wave,
    first_hertz: f32,
    last_hertz: f32,
    delay_millis: u16,
    millis: u16,
    loudness: f32,
}

/// The colour of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure, like a bell or a drum.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Bright, like brass.
    Saw,
    /// A hiss with nothing much above its pitch. A low one rumbles.
    Noise,
}

impl Sound {
    /// A sound, with a name by which tests know it.
    pub const fn new(name: &'static str, notes: &'static [Note]) -> Self {
        Self { name, notes }
    }

    /// Has it played at the end of this frame, and once only however often it is cued.
    pub(crate) fn cue(self, ctx: &Context) {
        ctx.data_mut(|data| {
            let cues: &mut Vec<Self> = data.get_temp_mut_or_default(Id::unique(CUES));
            if !cues.contains(&self) {
                cues.push(self);
            }
        });
    }

    /// Takes the sounds that have been cued.
    pub(crate) fn take_cued(ctx: &Context) -> Vec<Self> {
        ctx.data_mut(|data| data.remove_temp(Id::unique(CUES))).unwrap_or_default()
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its samples at a volume from 0 to 1. None is louder than that.
    pub(crate) fn samples(&self, volume: f32) -> Vec<f32> {
        let mut mixed = Vec::new();
        for note in self.notes {
            let start = samples_in(note.delay_millis);
            mixed.resize(mixed.len().max(start + samples_in(note.millis)), 0.0);
            for (sum, sample) in mixed[start..].iter_mut().zip(note.samples()) {
                *sum += sample;
            }
        }
        mixed.into_iter().map(|sum: f32| sum.tanh() * volume).collect()
    }
}

impl Note {
    /// A note of a pitch and a length, at half strength.
    pub const fn new(wave: Wave, hertz: f32, millis: u16) -> Self {
        Self { wave, first_hertz: hertz, last_hertz: hertz, delay_millis: 0, millis, loudness: 0.5 }
    }

    /// Has it slide to another pitch.
    pub const fn to(self, hertz: f32) -> Self {
        Self { last_hertz: hertz, ..self }
    }

    /// Has it begin so long after its sound does.
    pub const fn after(self, millis: u16) -> Self {
        Self { delay_millis: millis, ..self }
    }

    /// Gives it a strength from 0 to 1.
    pub const fn loud(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let count = samples_in(self.millis);
        let mut phase = 0.0;
        let mut noise = Noise::default();
        (0..count).map(move |index| {
            let progress = index as f32 / count as f32;
            let hertz = self.first_hertz * (self.last_hertz / self.first_hertz).powf(progress);
            let turn = hertz / RATE as f32;
            phase = (phase + turn) % 1.0;
            // The brighter waves are scaled down, to sound as loud as the others.
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => 0.4 * (0.5 - phase).signum(),
                Wave::Saw => phase - 0.5,
                Wave::Noise => noise.below(turn),
            };
            let attack = (index as f32 / RATE as f32 / ATTACK_SECONDS).min(1.0);
            level * self.loudness * attack * (1.0 - progress).powi(2)
        })
    }
}

fn samples_in(millis: u16) -> usize {
    (u32::from(millis) * RATE / 1000) as usize
}

/// White noise through a low-pass filter.
#[derive(Default)]
struct Noise {
    seed: u32,
    level: f32,
}

impl Noise {
    /// The next sample, for a cut-off of so many turns a sample.
    fn below(&mut self, turn: f32) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.seed.cast_signed() as f32 / i32::MAX as f32;
        let share = 1.0 - (-TAU * turn).exp();
        self.level += share * (white - self.level);
        // This gives back the power that the filter takes.
        self.level * ((2.0 - share) / share).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |most, it| it.abs().max(most))
    }

    #[test]
    fn a_note_has_its_pitch_its_place_and_its_length() {
        const LATE: Sound = Sound::new("late", &[Note::new(Wave::Sine, 440.0, 1000).after(500)]);
        let samples = LATE.samples(1.0);
        let (before, note) = samples.split_at(RATE as usize / 2);
        assert!(peak(before) < f32::EPSILON);
        assert_eq!(note.len(), RATE as usize);
        let falls = note.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        assert_eq!(falls, 440);
    }

    #[test]
    fn no_heap_of_notes_is_louder_than_the_volume_or_ends_in_a_click() {
        const HEAP: Sound = Sound::new("heap", &[Note::new(Wave::Noise, 90.0, 300).loud(1.0); 8]);
        let samples = HEAP.samples(0.25);
        assert!((0.2..=0.25).contains(&peak(&samples)));
        assert!(peak(&samples[samples.len() - 20..]) < 0.001);
    }
}
