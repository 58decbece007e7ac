//! Files that the Finder sends. macOS names them in an Apple event, and not in the arguments.
//!
//! AppKit hands that event to the application's delegate. winit 0.30's has no method for it, and
//! winit panics under any other delegate, so the method is added to its class. No safe call does that.

use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::{ffi, sel};
use objc2_foundation::{NSArray, NSURL};
use std::cell::Cell;
use std::path::PathBuf;

type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

thread_local! {
    static OPEN: Cell<Option<&'static dyn Fn(PathBuf)>> = const { Cell::new(None) };
}

/// Has `open` called with each file.
///
/// This must come after the window is made, and before the event loop runs: the files that the
/// program was started for arrive as the loop begins.
#[expect(unsafe_code)]
pub fn on_file_from_finder(open: impl Fn(PathBuf) + 'static) {
    let Some(delegate) = AnyClass::get(c"WinitApplicationDelegate") else {
        return log::error!("winit has no delegate, so files from the Finder will not open");
    };
    OPEN.set(Some(Box::leak(Box::new(open))));
    // SAFETY: The runtime keeps every method as an `Imp`, and calls it by its true signature.
    let method = unsafe { std::mem::transmute::<OpenUrls, Imp>(open_urls) };
    let class = std::ptr::from_ref(delegate).cast_mut();
    // SAFETY: A registered class may be given methods. `OpenUrls` is the signature that AppKit
    // declares for this selector, with no null arguments, and "v@:@@" is its encoding.
    unsafe { ffi::class_addMethod(class, sel!(application:openURLs:), method, c"v@:@@".as_ptr()) };
}

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    for path in urls.iter().filter_map(|url| url.to_file_path()) {
        // AppKit may call before the window is shown, so the file waits its turn in the loop.
        // This fails only once the loop has ended.
        _ = slint::invoke_from_event_loop(|| {
            if let Some(open) = OPEN.get() {
                open(path);
            }
        });
    }
}
