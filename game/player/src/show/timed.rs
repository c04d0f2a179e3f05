//! What lasts a while, and then goes.

pub(super) struct Timed<T> {
    pub what: T,
    /// In seconds.
    pub age: f32,
    life: f32,
}

impl<T> Timed<T> {
    pub fn new(what: T, life: f32) -> Self {
        Self { what, age: 0.0, life }
    }

    /// Grows older, and says whether it goes on.
    pub fn pass(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.age < self.life
    }

    pub fn share(&self) -> f32 {
        self.age / self.life.max(1e-3)
    }

    /// Solid at first, then fading over the last part of its life.
    pub fn opacity(&self) -> f32 {
        ((1.0 - self.share()) * 2.5).min(1.0)
    }

    /// Solid but for a moment at each end of its life.
    pub fn steady_opacity(&self) -> f32 {
        (0.3 + self.age * 8.0).min((self.life - self.age) * 3.0).min(1.0)
    }
}
