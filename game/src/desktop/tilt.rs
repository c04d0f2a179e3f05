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
const DEVICES: &str = "sys/bus/iio/devices";
/// Where udev keeps what it knows of each device.
const UDEV: &str = "run/udev/data";
/// The sideways pull, in m/s², that counts as a full tilt: about 25°.
const FULL_TILT: f32 = 4.1;

/// A sensor that tells which way is down.
#[derive(Clone, Debug)]
pub struct Accelerometer {
    folder: PathBuf,
    /// Its record in udev's database.
    udev: String,
}

impl Accelerometer {
    /// This machine's, if it has one. Other systems have no such folder, and so find none.
    pub(crate) fn find() -> Option<Self> {
        Self::find_in(Path::new("/"))
    }

    /// The one in a file system with this root. Of two, it takes the one in the screen, not the one in the keyboard.
    pub fn find_in(root: &Path) -> Option<Self> {
        let folders = fs::read_dir(root.join(DEVICES)).ok()?.flatten().map(|entry| entry.path());
        let all = folders.filter(|folder| folder.join("in_accel_x_raw").exists()).map(|folder| Self::at(folder, root));
        let in_base = |sensor: &Self| {
            sensor.fact("ACCEL_LOCATION", &["label", "location"]).is_some_and(|place| place.trim().ends_with("base"))
        };
        all.min_by_key(|sensor| (in_base(sensor), sensor.folder.clone()))
    }

    fn at(folder: PathBuf, root: &Path) -> Self {
        let number = fs::read_to_string(folder.join("dev")).unwrap_or_default();
        let udev = fs::read_to_string(root.join(UDEV).join(format!("c{}", number.trim()))).unwrap_or_default();
        Self { folder, udev }
    }

    /// The tilt now, from -1 (left side down) to 1.
    pub fn tilt(&self) -> Option<f32> {
        // The first row of the mount matrix turns the chip's axes into the screen's x, which points right.
        let matrix = self.fact("ACCEL_MOUNT_MATRIX", &["in_accel_mount_matrix", "in_mount_matrix", "mount_matrix"]);
        let row: Vec<f32> =
            matrix.iter().flat_map(|text| text.split([',', ';'])).filter_map(|n| n.trim().parse().ok()).collect();
        let row = if row.len() == 9 { Vec3::from_slice(&row) } else { Vec3::X };
        let along =
            |axis: &str, weight: f32| if weight == 0.0 { Some(0.0) } else { Some(weight * self.acceleration(axis)?) };
        let sideways = along("x", row.x)? + along("y", row.y)? + along("z", row.z)?;
        // The reading points to the lower side, as iio-sensor-proxy and udev's matrices take it.
        Some((sideways / FULL_TILT).clamp(-1.0, 1.0)).filter(|tilt| tilt.is_finite())
    }

    /// A property from udev, which corrects the kernel for most models, or else one of the kernel's files.
    fn fact(&self, property: &str, files: &[&str]) -> Option<String> {
        let mut properties = self.udev.lines().filter_map(|line| line.strip_prefix("E:")?.split_once('='));
        properties.find(|(name, _)| *name == property).map(|(_, value)| value.to_owned()).or_else(|| self.text(files))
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
