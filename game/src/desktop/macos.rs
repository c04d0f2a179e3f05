//! What macOS does differently.

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

/// Quit in the menu would end the program with no chance to ask about unsaved work. This has it close the window.
pub(super) fn quit_by_closing() {
    let menus = MainThreadMarker::new().and_then(|thread| NSApplication::sharedApplication(thread).mainMenu());
    let menu = menus.and_then(|menus| menus.itemArray().firstObject()?.submenu());
    let items = menu.map(|menu| menu.itemArray().to_vec()).unwrap_or_default();
    for item in items.iter().filter(|item| item.action() == Some(sel!(terminate:))) {
        #[expect(unsafe_code)]
        // SAFETY: `performClose:` is an action of every window, and takes its sender as `terminate:` does.
        unsafe {
            item.setAction(Some(sel!(performClose:)));
        }
    }
}
