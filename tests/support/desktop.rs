//! A real binary in a real window, on an X server of its own. Drawing is slow here, so everything waits for a
//! condition and never for a time.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use mortar_engine::Vec2;

const PATIENCE: Duration = Duration::from_secs(90);

/// Software rendering takes all the cores, so window tests take turns.
pub fn turn_at_the_screen() -> MutexGuard<'static, ()> {
    static SCREEN: Mutex<()> = Mutex::new(());
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
pub fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for this: {what}");
        sleep(Duration::from_millis(40));
    }
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    program: Option<Process>,
    _server: Process,
    pub display: String,
    pub window: String,
    size: [u32; 2],
}

impl Desktop {
    pub fn new(width: u32, height: u32) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let desktop = Self {
            program: None,
            _server: server,
            display: format!(":{number}"),
            window: String::new(),
            size: [width, height],
        };
        // The pointer starts in the middle, where it would give a button the focus.
        desktop.point(Vec2::new(width as f32, height as f32));
        desktop
    }

    /// A desktop with room for a window of 1280 × 720, and a program on it.
    pub fn running(command: Command) -> Self {
        let mut desktop = Self::new(1400, 900);
        desktop.start(command);
        desktop
    }

    /// Kills the program outright if there is one, starts another and waits for its first frame.
    pub fn start(&mut self, mut command: Command) {
        self.program = None;
        self.program = Some(Process(command.env("DISPLAY", &self.display).stderr(Stdio::null()).spawn().unwrap()));
        let pid = self.program.as_ref().unwrap().0.id();
        eventually("a window", || {
            self.window = self.xdotool(&format!("search --onlyvisible --all --pid {pid} --name ."));
            !self.window.is_empty()
        });
        self.see("a first frame", |shot| shot.pixels().any(|pixel| pixel.0[0] > 200));
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn key(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn point(&self, pixel: Vec2) {
        self.xdotool(&format!("mousemove {} {}", pixel.x as i32, pixel.y as i32));
    }

    pub fn click(&self, pixel: Vec2) {
        self.point(pixel);
        self.xdotool("click 1");
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }

    pub fn shot(&self) -> RgbImage {
        let output = Command::new("import")
            .args(["-silent", "-window", "root", "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display)
            .output();
        RgbImage::from_raw(self.size[0], self.size[1], output.expect("ImageMagick is installed").stdout).unwrap()
    }

    /// Waits until the screen shows something.
    #[track_caller]
    pub fn see(&self, what: &str, shows: impl Fn(&RgbImage) -> bool) {
        let start = Instant::now();
        while let Some(shot) = Some(self.shot()).filter(|shot| !shows(shot)) {
            if start.elapsed() > PATIENCE {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.png", what.replace(' ', "_")));
                shot.save(&path).unwrap();
                panic!("waited in vain for this: {what}; the screen is in {}", path.display());
            }
        }
    }

    /// Waits for the program to end by itself, and returns its status.
    pub fn ended(&mut self) -> Option<i32> {
        let child = &mut self.program.as_mut().unwrap().0;
        eventually("the program's end", || child.try_wait().unwrap().is_some());
        child.wait().unwrap().code()
    }
}

pub fn colour_at(shot: &RgbImage, pixel: Vec2) -> [u8; 3] {
    shot.get_pixel(pixel.x as u32, pixel.y as u32).0
}

pub fn alike(a: [u8; 3], b: [u8; 3], slack: u8) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= slack)
}

/// How many pixels of a part of the screen have a colour.
pub fn amount(shot: &RgbImage, min: Vec2, max: Vec2, colour: [u8; 3]) -> usize {
    let pixels =
        (min.y as u32..max.y as u32).flat_map(|y| (min.x as u32..max.x as u32).map(move |x| shot.get_pixel(x, y).0));
    pixels.filter(|&pixel| alike(pixel, colour, 6)).count()
}
