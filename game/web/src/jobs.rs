//! Slow work. A page has one thread, so it is put off until the frame that asked for it has been shown.

use std::{cell::RefCell, collections::VecDeque};

use wasm_bindgen::prelude::*;

thread_local! {
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce() + Send>>> = RefCell::default();
}

/// Pictures come first: they are missed at once, and no sound is allowed before the first click.
pub fn put_off_picture(job: Box<dyn FnOnce() + Send>) {
    WAITING.with_borrow_mut(|jobs| jobs.push_front(job));
}

pub fn put_off_sound(job: Box<dyn FnOnce() + Send>) {
    WAITING.with_borrow_mut(|jobs| jobs.push_back(job));
}

/// Does the next job, if there is one.
#[wasm_bindgen]
pub fn do_slow_job() {
    WAITING.with_borrow_mut(VecDeque::pop_front).into_iter().for_each(|job| job());
}
