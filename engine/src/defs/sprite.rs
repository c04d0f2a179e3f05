//! Pictures, and how their frames play.

use super::prelude::*;

/// An SVG, PNG or Aseprite file. A RON file of the same name beside it is optional and says how to cut it up.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "columns rows frame_time caps"))]
pub struct Sprite {
    /// Frames side by side.
    #[default(Count(1))]
    #[schemars(range(min = 1, max = 256))]
    pub columns: Count,
    /// Rows of frames, played from the top.
    #[default(Count(1))]
    #[schemars(range(min = 1, max = 256))]
    pub rows: Count,
    /// How long each frame shows.
    #[default(0.1.into())]
    pub frame_time: Seconds,
    /// A time for each frame, in the place of that. It has no more frames than these.
    #[schemars(extend("since" = 2))]
    pub frame_times: Vec<Seconds>,
    /// This much of each end keeps its shape when the picture is stretched sideways.
    pub caps: Length,
    /// Runs of its frames, for a look's `animation` to choose between.
    #[schemars(extend("declares" = true, "since" = 2))]
    pub animations: Table<AnimationName, Animation>,
}

/// Some of a sprite's frames in a row, which play round and round.
#[derive(Clone, Copy, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Animation {
    /// The first, counted from 0.
    pub first: Count,
    /// How many.
    #[default(Count(1))]
    #[schemars(range(min = 1))]
    pub frames: Count,
    /// Takes the place of the sprite's.
    pub frame_time: Option<Seconds>,
    /// Which way they play.
    pub order: FrameOrder,
}

/// Which way an animation plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum FrameOrder {
    /// From the first to the last.
    #[default]
    Forward,
    /// From the last to the first.
    Backward,
    /// There and back.
    PingPong,
}

impl Sprite {
    /// All its frames, as they play when no animation is chosen.
    pub fn all_frames(&self) -> Animation {
        let (cells, timed) = (self.columns.0 * self.rows.0, self.frame_times.len() as u32);
        Animation { frames: Count(if timed == 0 { cells } else { timed.min(cells) }), ..Animation::default() }
    }

    /// The frame that an animation of it shows after playing for so long.
    pub fn frame_after(&self, animation: Animation, seconds: f32) -> u32 {
        let step = match animation.frame_time.or(self.frame_times.is_empty().then_some(self.frame_time)) {
            Some(time) if time.ticks == 0 => 0,
            Some(time) => (seconds / time.get()) as i64,
            None => {
                let time = |step| self.frame_times.get(animation.frame(step) as usize).map_or(0, |it| it.ticks as u64);
                let times = (0..animation.steps().min(2 * self.frame_times.len() as i64)).map(time);
                let ticks =
                    (seconds * crate::TICKS_PER_SECOND as f32).round() as u64 % times.clone().sum::<u64>().max(1);
                let mut ends = times.scan(0, |end, time| Some(*end + time).inspect(|sum| *end = *sum));
                ends.position(|end| end > ticks).unwrap_or(0) as i64
            }
        };
        animation.frame(step)
    }
}

impl Animation {
    /// The sprite's frame at a step of it, counted from 0 and round again.
    pub fn frame(&self, step: i64) -> u32 {
        let (step, last) = (step.rem_euclid(self.steps()) as u32, self.frames.0 - 1);
        let within = match self.order {
            FrameOrder::Forward => step,
            FrameOrder::Backward => last - step,
            FrameOrder::PingPong => last - step.abs_diff(last),
        };
        self.first.0 + within
    }

    fn steps(&self) -> i64 {
        let frames = i64::from(self.frames.0);
        if self.order == FrameOrder::PingPong { (2 * frames - 2).max(1) } else { frames }
    }
}
