//! What Slint knows but its public API does not tell. This is why its version is pinned exactly.

use i_slint_core::accessibility::AccessibleStringProperty;
use i_slint_core::animations::Instant;
use i_slint_core::item_tree::{ItemRc, ItemTreeRc};
use i_slint_core::layout::{LayoutInfo, Orientation};
use i_slint_core::window::{PopupWindow, PopupWindowLocation, WindowInner, WindowKind};
use slint::{LogicalPosition, Window};
use std::ops::ControlFlow;
use std::time::Duration;

/// Whether the system draws the menus, as Windows and macOS do.
pub fn has_native_menus(window: &Window) -> bool {
    WindowInner::from_pub(window).supports_native_menu_bar()
}

/// The clock that timers go by. It counts whole milliseconds.
pub fn time_since_start(window: &Window) -> Duration {
    Duration::from_millis(Instant::now(WindowInner::from_pub(window).context()).as_millis())
}

/// The size that the layout asks for.
pub fn preferred_size(window: &Window) -> [u32; 2] {
    layout(window).map(|side| side.preferred_bounded().ceil() as u32)
}

pub fn least_size(window: &Window) -> [u32; 2] {
    layout(window).map(|side| side.min.ceil() as u32)
}

fn layout(window: &Window) -> [LayoutInfo; 2] {
    let tree = WindowInner::from_pub(window).component();
    let axes = [Orientation::Horizontal, Orientation::Vertical];
    axes.map(|axis| ItemTreeRc::borrow_pin(&tree).as_ref().layout_info(axis))
}

/// The middle of the topmost element with this label.
pub fn place_of_label(window: &Window, label: &str) -> Option<LogicalPosition> {
    let root = ItemRc::new_root(WindowInner::from_pub(window).component());
    let mut places = Vec::new();
    root.visit_descendants(|item| {
        let text = item.accessible_string_property(AccessibleStringProperty::Label);
        if text.is_some_and(|text| text == label) {
            let middle = item.map_to_window(item.geometry().center());
            places.push(LogicalPosition::new(middle.x, middle.y));
        }
        ControlFlow::<()>::Continue(())
    });
    places.into_iter().min_by(|a, b| a.y.total_cmp(&b.y))
}

/// The left edge of the open menu, and then of each open submenu.
pub fn open_menus(window: &Window) -> Vec<f32> {
    let left_edge = |popup: &PopupWindow| match (&popup.window_kind, &popup.location) {
        (WindowKind::Menu, PopupWindowLocation::ChildWindow(corner)) => Some(corner.x),
        _ => None,
    };
    WindowInner::from_pub(window).active_popups().iter().filter_map(left_edge).collect()
}

/// Closes the latest first, so that the focus goes back to where it was before them all.
pub fn close_popups(window: &Window) {
    let window = WindowInner::from_pub(window);
    while !window.active_popups().is_empty() {
        window.close_top_popup();
    }
}
