//! On Windows, a program with a window has no console, so that a double click opens none.

use std::io::{self, Write};

/// Lets such a program print in the console that it was started from, if there is one. Elsewhere this does nothing.
pub fn attach_console() {
    #[cfg(windows)]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointer, and only fails if there is no such console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Says why a program with a window has ended: on standard error or, if Windows gave it none, in a message box.
pub fn report_failure(message: &str) {
    writeln!(io::stderr(), "error: {message}").ok();
    if has_no_standard_error() {
        rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_description(message).show();
    }
}

fn has_no_standard_error() -> bool {
    #[cfg(windows)]
    return std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null();
    #[cfg(not(windows))]
    false
}
