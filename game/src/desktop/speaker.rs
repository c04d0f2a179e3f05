//! Plays a mixer on the sound device, whenever there is one.

use std::{
    io::{self, Write},
    iter,
    sync::mpsc::{self, RecvTimeoutError, SyncSender},
    thread,
    time::Duration,
};

use glam::Vec2;
use mortar_player::{Mixer, Output};
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source,
    cpal::{
        self, BufferSize, Device, StreamError,
        traits::{DeviceTrait, HostTrait},
    },
};

use super::spawn;

/// The device is fed this many frames at a time, 11 ms at the usual rates, and holds twice as many.
const PERIOD: u32 = 512;
/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(1);

/// The sound device. It is silent while there is none, and plays on when one comes.
pub struct Speaker {
    /// What it plays.
    pub mixer: Mixer,
    /// Dropping this ends the device's thread.
    _alive: mpsc::Sender<()>,
}

impl Speaker {
    /// Returns at once: the device is opened on a thread of its own.
    pub fn open() -> Self {
        let mixer = Mixer::new(spawn);
        let (output, (alive, speaker)) = (mixer.output(), mpsc::channel());
        thread::spawn(move || keep_device_open(&output, &speaker));
        Self { mixer, _alive: alive }
    }
}

fn keep_device_open(output: &Output, speaker: &mpsc::Receiver<()>) {
    let (mut connection, mut has_told) = (Connection::to_any_device(output), false);
    while speaker.recv_timeout(RETRY) == Err(RecvTimeoutError::Timeout) {
        if connection.take_if(|connection| connection.is_lost()).is_some() && !std::mem::replace(&mut has_told, true) {
            writeln!(io::stderr(), "warning: the sound device has gone; sound will return when it does").ok();
        }
        if connection.is_none() {
            output.drop_effects();
            // No other device: to take a sound card now would keep a restarting sound server from having it.
            connection = Connection::to_default_device(output);
        }
    }
}

struct Connection {
    /// Dropped before the sink, which waits for its thread.
    errors: mpsc::Receiver<()>,
    _sink: MixerDeviceSink,
}

impl Connection {
    fn to_any_device(output: &Output) -> Option<Self> {
        let is_real = |device: &Device| device.description().is_ok_and(|it| it.driver().is_some_and(|it| it != "null"));
        Self::to_default_device(output).or_else(|| {
            cpal::default_host().output_devices().ok()?.filter(is_real).find_map(|device| Self::to(device, output))
        })
    }

    fn to_default_device(output: &Output) -> Option<Self> {
        // ALSA would print several lines for each attempt that fails.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();
        Self::to(cpal::default_host().default_output_device()?, output)
    }

    fn to(device: Device, output: &Output) -> Option<Self> {
        let period = PERIOD * device.default_output_config().ok()?.sample_rate().div_ceil(48_000).max(1);
        let (report, errors) = mpsc::sync_channel(1);
        let builder = DeviceSinkBuilder::from_device(device).ok()?.with_buffer_size(BufferSize::Fixed(period));
        let mut sink =
            builder.with_error_callback(move |error| report_loss(&report, &error)).open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        sink.mixer().add(Feed::of(output.clone(), sink.config().sample_rate()));
        Some(Self { errors, _sink: sink })
    }

    fn is_lost(&self) -> bool {
        self.errors.try_recv() != Err(mpsc::TryRecvError::Empty)
    }
}

/// A stream that has lost its device fails again and again, without a pause. The full channel holds it still.
fn report_loss(report: &SyncSender<()>, error: &StreamError) {
    if !matches!(error, StreamError::BufferUnderrun) {
        report.send(()).ok();
    }
}

/// A mixer's output as rodio takes it: one endless span at the device's own rate, so that nothing is resampled twice.
struct Feed {
    samples: Box<dyn Iterator<Item = f32> + Send>,
    rate: SampleRate,
}

impl Feed {
    fn of(output: Output, rate: SampleRate) -> Self {
        let blocks = iter::repeat_with(move || {
            let mut block = [Vec2::ZERO; 64];
            output.fill(&mut block, rate.get());
            block
        });
        Self { samples: Box::new(blocks.flatten().flat_map(|frame| frame.to_array())), rate }
    }
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.samples.next()
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
