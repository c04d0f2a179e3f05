//! Reads the accelerometer of a Linux convertible, through the kernel's IIO interface.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use glam::Vec3;

/// Where the kernel lists its sensors.
const DEVICES: &str = "/sys/bus/iio/devices";
/// The sideways pull, in m/s², that counts as a full tilt: about 25°.
const FULL_TILT: f32 = 4.1;

/// A sensor that tells which way is down.
#[derive(Clone, Debug)]
pub struct Accelerometer {
    folder: PathBuf,
}

impl Accelerometer {
    /// This machine's, if it has one. Other systems have no such folder, and so find none.
    pub(crate) fn find() -> Option<Self> {
        Self::find_in(Path::new(DEVICES))
    }

    /// The one among a folder of IIO devices. Of two, it takes the one in the screen, not the one in the keyboard.
    pub fn find_in(devices: &Path) -> Option<Self> {
        let all = fs::read_dir(devices).ok()?.flatten().map(|entry| Self { folder: entry.path() });
        let in_base =
            |sensor: &Self| sensor.text(&["label", "location"]).is_some_and(|place| place.trim().ends_with("base"));
        all.filter(|sensor| sensor.folder.join("in_accel_x_raw").exists())
            .min_by_key(|sensor| (in_base(sensor), sensor.folder.clone()))
    }

    /// The tilt now, from -1 (left side down) to 1.
    pub fn tilt(&self) -> Option<f32> {
        // The first row of the mount matrix turns the chip's axes into the screen's x, which points right.
        let matrix = self.text(&["in_accel_mount_matrix", "in_mount_matrix", "mount_matrix"]);
        let row: Vec<f32> =
            matrix.iter().flat_map(|text| text.split([',', ';'])).filter_map(|n| n.trim().parse().ok()).collect();
        let row = if row.len() == 9 { Vec3::from_slice(&row) } else { Vec3::X };
        let along =
            |axis: &str, weight: f32| if weight == 0.0 { Some(0.0) } else { Some(weight * self.acceleration(axis)?) };
        let sideways = along("x", row.x)? + along("y", row.y)? + along("z", row.z)?;
        // It measures what holds the device up, which points away from the lower side.
        Some((-sideways / FULL_TILT).clamp(-1.0, 1.0)).filter(|tilt| tilt.is_finite())
    }

    fn acceleration(&self, axis: &str) -> Option<f32> {
        let number = |what: &str| -> Option<f32> {
            self.text(&[&format!("in_accel_{axis}_{what}"), &format!("in_accel_{what}")])?.trim().parse().ok()
        };
        Some((number("raw")? + number("offset").unwrap_or(0.0)) * number("scale").unwrap_or(1.0))
    }

    fn text(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| fs::read_to_string(self.folder.join(name)).ok())
    }
}

/// Reads on another thread, since a reading can take as long as a frame. The thread ends when this is dropped.
pub(crate) struct TiltReader(Receiver<f32>);

impl TiltReader {
    pub fn start(sensor: Accelerometer) -> Self {
        let (sender, readings) = mpsc::channel();
        thread::spawn(move || {
            while sender.send(sensor.tilt().unwrap_or(0.0)).is_ok() {
                thread::sleep(Duration::from_millis(15));
            }
        });
        Self(readings)
    }

    pub fn latest(&self) -> Option<f32> {
        self.0.try_iter().last()
    }
}
