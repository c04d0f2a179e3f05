//! What macOS does differently.

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

/// Quit in the menu would end the program with no chance to ask about unsaved work. This has it close the window.
pub(super) fn quit_by_closing() {
    let Some(application) = MainThreadMarker::new().map(NSApplication::sharedApplication) else { return };
    let Some(window) = application.windows().firstObject() else { return };
    let menu = application.mainMenu().and_then(|menus| menus.itemArray().firstObject()?.submenu());
    let items = menu.map(|menu| menu.itemArray().to_vec()).unwrap_or_default();
    for item in items.iter().filter(|item| item.action() == Some(sel!(terminate:))) {
        #[expect(unsafe_code)]
        // SAFETY: `performClose:` is an action of every window, and takes its sender as `terminate:` does. The
        // window lasts as long as the event loop.
        unsafe {
            // Named, so that it is found even while it is minimised.
            item.setTarget(Some(&window));
            item.setAction(Some(sel!(performClose:)));
        }
    }
}
