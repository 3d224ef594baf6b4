//! Sound on Linux, through the desktop's sound server, which mixes it. With none it is silent.

use std::io::{Cursor, Read};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::sound::RATE;

/// So many sounds may wait, and as many may be playing. More are left out.
const MAX_VOICES: usize = 16;
/// A twentieth of a second. The server's own choice would be two seconds.
const BUFFER_BYTES: u32 = RATE / 20 * 4;
/// A sound that a stalled server has not played by then is given up.
const LONGEST: Duration = Duration::from_secs(10);

/// The way to a thread that may wait for the server.
pub(crate) struct Speaker(Sender<Vec<f32>>);

impl Speaker {
    pub(crate) fn new() -> Self {
        let (sender, sounds) = channel(MAX_VOICES);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
        let thread = std::thread::Builder::new().name("speaker".to_owned());
        thread.spawn(move || runtime.map(|runtime| runtime.block_on(serve(sounds)))).ok();
        Self(sender)
    }

    pub(crate) fn play(&self, samples: Vec<f32>) {
        self.0.try_send(samples).ok();
    }
}

/// Connects at the first sound, and again after any that has failed.
async fn serve(mut sounds: Receiver<Vec<f32>>) {
    let mut client = None;
    let mut voices = JoinSet::new();
    while let Some(samples) = sounds.recv().await {
        while let Some(played) = voices.try_join_next() {
            client.take_if(|_| !matches!(played, Ok(Ok(Ok(())))));
        }
        client = client.or_else(|| Client::from_env(c"Turnback").ok());
        if let Some(client) = client.clone().filter(|_| voices.len() < MAX_VOICES) {
            voices.spawn(timeout(LONGEST, play(client, samples)));
        }
    }
}

async fn play(client: Client, samples: Vec<f32>) -> Result<(), ClientError> {
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut bytes = Cursor::new(samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    let source = move |buffer: &mut [u8]| bytes.read(buffer).unwrap_or_default();
    client.create_playback_stream(params, source.as_playback_source()).await?.play_all().await
}
