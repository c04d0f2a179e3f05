//! Slow work. A page has one thread, so it is put off until the frame that asked for it has been shown.

use std::{cell::RefCell, collections::VecDeque};

use wasm_bindgen::prelude::*;

thread_local! {
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce() + Send>>> = RefCell::default();
}

pub fn put_off(job: Box<dyn FnOnce() + Send>) {
    WAITING.with_borrow_mut(|jobs| jobs.push_back(job));
}

/// Does the job that has waited longest, if there is one.
#[wasm_bindgen]
pub fn do_slow_job() {
    WAITING.with_borrow_mut(VecDeque::pop_front).into_iter().for_each(|job| job());
}
