//! The whole game without its window, worked by injected device events.

use std::{sync::mpsc, time::Duration};

use mortar_engine::{
    Pack, Vec2, World,
    defs::{Key, MouseButton},
};
use mortar_game::{Game, Options};
use mortar_player::{Button, DeviceEvent, Rect, Viewport};

use super::Sandbox;

pub const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// In seconds.
pub const COUNTDOWN: f32 = 1.5;
pub const LEFT: Button = Button::Mouse(MouseButton::Left);

pub struct Sitting {
    pub game: Game,
    woken: mpsc::Receiver<()>,
}

impl Sitting {
    /// At the menu, with these packs of the sandbox added and watched. The seed is 1.
    pub fn new(sandbox: &Sandbox, packs: &[&str]) -> Self {
        Self::with(sandbox, packs, |options| options.watch = !packs.is_empty())
    }

    pub fn with(sandbox: &Sandbox, packs: &[&str], choose: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        options.seed = Some(1);
        choose(&mut options);
        options.extra_packs = packs.iter().map(|id| Pack::open(sandbox.path(id))).collect();
        Self::at(Game::new(mortar_game::packs::lazy_shipped_packs(), sandbox.home(), options))
    }

    pub fn at(mut game: Game) -> Self {
        let (wake, woken) = mpsc::channel();
        game.resize(SCREEN);
        game.watch(move || wake.send(()).unwrap_or(()));
        Self { game, woken }
    }

    pub fn playing(mut self, target: &str) -> Self {
        self.game.play(target);
        self
    }

    pub fn world(&self) -> &World {
        self.game.run().expect("a game is on the screen").world()
    }

    pub fn player(&self) -> Vec2 {
        self.world().tagged("player").next().unwrap().position()
    }

    /// Lets time pass in frames of a twentieth of a second.
    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds * 20.0).round() as u32 {
            self.game.advance(Duration::from_millis(50));
        }
    }

    /// Launches the ball, and waits for the next level or the end panel.
    pub fn win_level(&mut self) {
        let level = self.world().level();
        self.key(Key::Space);
        for _ in 0..200 {
            self.wait(0.1);
            if self.world().level() != level || self.shows("Play Again") {
                return;
            }
        }
        panic!("the level was not won");
    }

    /// Takes in changed files, while no time passes in the game, until something holds.
    #[track_caller]
    pub fn reload_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            self.woken.recv_timeout(Duration::from_secs(30)).expect("a change should have been seen");
            self.game.advance(Duration::ZERO);
        }
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        self.game.handle(event);
    }

    pub fn tap(&mut self, button: Button) {
        self.game.handle(DeviceEvent::Pressed(button));
        self.game.handle(DeviceEvent::Released(button));
    }

    pub fn key(&mut self, key: Key) {
        self.tap(Button::Key(key));
    }

    pub fn click_at(&mut self, pixel: Vec2) {
        self.game.handle(DeviceEvent::MouseMoved(pixel));
        self.tap(LEFT);
    }

    pub fn touch(&mut self, pixel: Vec2) {
        self.game.handle(DeviceEvent::Finger(9, pixel));
        self.game.handle(DeviceEvent::FingerLifted(9));
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.pixel_of(text));
    }

    /// Leaves the pause panel, and waits for the count of three.
    pub fn resume(&mut self) {
        self.click("Resume");
        self.wait(COUNTDOWN);
    }

    pub fn clicks(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|letter| self.game.handle(DeviceEvent::Typed(letter)));
    }

    /// Turns the dial in the row of a label down, by its left arrow.
    pub fn turn_down(&mut self, label: &str, times: usize) {
        let arrow = self.pixel_of("←").with_y(self.pixel_of(label).y);
        (0..times).for_each(|_| self.click_at(arrow));
    }

    /// The middle of the topmost text that reads so.
    #[track_caller]
    pub fn pixel_of(&self, text: &str) -> Vec2 {
        let found = self.game.scene().texts().filter(|(shown, _)| *shown == text).map(|(_, rect)| rect.centre()).last();
        found.unwrap_or_else(|| panic!("`{text}` is not among {:#?}", self.texts()))
    }

    /// The pixel of a place in the field, to within two.
    pub fn pixel_at(&self, place: Vec2) -> Vec2 {
        Viewport::fitting(Rect::of_view(self.world().mode()), SCREEN - 4.0).to_pixel(place) + 2.0
    }

    pub fn texts(&self) -> Vec<String> {
        self.game.scene().texts().map(|(text, _)| text.to_owned()).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// How often a sprite's file is drawn.
    pub fn sprites(&self, file: &str) -> usize {
        self.game.scene().sprites().filter(|(drawn, _)| drawn.path.ends_with(&format!("/{file}"))).count()
    }
}

/// The level `shop:stall`: the penguin stands at [`PENGUIN`] with Speed Boots on offer, and a catch brings gold.
pub fn penguin_stall(sandbox: &Sandbox) {
    let level = r#"Level(mode: "breaker", things: [(kind: "penguin", at: (200, 420)), (kind: "red", at: (40, 40))], rules: [
        (on: Started, then: [Set("gold", 0), DrawOffer("only")]),
        (on: Pressed("launch"), then: [Add("gold", 30)]),
        (of: "penguin", on: Every(1), then: [ResetTimers])])"#;
    sandbox.pack(
        "shop",
        &[("levels/stall.ron", level), ("patches/boots.ron", r#"Upgrade(patch: "speed_boots", groups: ["only"])"#)],
    );
}

pub const PENGUIN: Vec2 = Vec2::new(200.0, 420.0);

/// At the start panel of an installed campaign of three levels, in each of which a launch wins a point and waiting
/// for half a minute loses.
pub fn on_a_trip(sandbox: &Sandbox) -> Sitting {
    let mode = r#"Mode(like: "classic:classic", medals: Only([
        (name: "Quick", icon: "heart", when: [Not(Elapsed(20))]), (name: "Slow", icon: "heart", when: [Elapsed(20)])]),
        rules: [(on: Started, then: [Add("lives", -1)])], lose: [Elapsed(30)])"#;
    let campaign = r#"Campaign(name: "Trip", rank: 99, levels: ["one", "two", "three"],
        chapters: [(name: "Near", from: "one"), (name: "Far Away", from: "two")],
        difficulties: [(name: "Fair", counters: {"lives": 5})])"#;
    let files = [
        ("pack.ron", r#"Pack(format: 1, id: "trip", version: "1.0.0", requires: {"base": "1", "classic": "1"})"#),
        ("modes/trip.ron", mode),
        ("campaigns/trip.ron", campaign),
        ("levels/one.ron", r#"Level(name: "One", mode: "trip", things: [(kind: "last", at: (400, 400))])"#),
        ("levels/two.ron", r#"Level(like: "one", name: "Two")"#),
        ("levels/three.ron", r#"Level(like: "one", name: "Three")"#),
    ];
    files.into_iter().for_each(|(path, text)| sandbox.write(&format!("home/packs/trip/{path}"), text));
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.click("Trip");
    sitting
}
