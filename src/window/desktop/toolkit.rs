//! What Slint knows but its public API does not tell. This is why its version is pinned exactly.

use i_slint_core::SlintContext;
use i_slint_core::accessibility::AccessibleStringProperty;
use i_slint_core::animations::Instant;
use i_slint_core::item_tree::{self, ItemRc, ItemTreeRc, ItemVisitorResult, TraversalOrder};
use i_slint_core::items::{ComplexText, ItemRef, SimpleText};
use i_slint_core::layout::{LayoutInfo, Orientation};
use i_slint_core::lengths::LogicalRect;
use i_slint_core::properties::PropertyTracker;
use i_slint_core::window::{PopupWindow, PopupWindowLocation, WindowInner, WindowKind};
use lifeforms_language::Translation;
use slint::platform::WindowAdapter;
use slint::{LogicalPosition, SharedString, Timer, Window};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

/// Whether the system draws the menus, as Windows and macOS do.
pub fn has_native_menus(window: &Window) -> bool {
    WindowInner::from_pub(window).supports_native_menu_bar()
}

/// Has every `@tr` looked up there, now and from now on. `None` is English.
pub fn set_translator(translation: Option<Arc<Translation>>) {
    with_context(|it| it.set_external_translator(translation.map(|it| Box::new(it) as _)));
}

/// The fonts that Slint sets text in. No text may be measured meanwhile.
pub fn with_fonts<T>(work: impl FnOnce(&mut fontique::Collection) -> T) -> T {
    with_context(|context| work(&mut context.font_context().borrow_mut().collection))
}

fn with_context<T>(work: impl FnOnce(&SlintContext) -> T) -> T {
    i_slint_core::with_global_context(|| Err(slint::PlatformError::NoPlatform), work)
        .expect("the window has been made")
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

/// Has every text painted again when it changes, for as long as this is kept.
///
/// Slint's renderer hears of such a change only through its cache of shaped text. When an entry
/// leaves that, as most do once a counter has shown a thousand numbers, the old words stay on screen.
pub struct TextWatch {
    adapter: Weak<dyn WindowAdapter>,
    /// By the address of the item.
    seen: RefCell<HashMap<*const (), SharedString>>,
    tracker: Pin<Box<PropertyTracker<false, OnChange>>>,
}

type OnChange = Box<dyn Fn()>;

impl TextWatch {
    pub fn new(window: &Window) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            let this = this.clone();
            // No property may be read while one is being set.
            let look_soon: OnChange = Box::new(move || {
                let this = this.clone();
                Timer::single_shot(Duration::ZERO, move || {
                    if let Some(watch) = this.upgrade() {
                        watch.repaint_changes();
                    }
                });
            });
            look_soon();
            Self {
                adapter: Rc::downgrade(&WindowInner::from_pub(window).window_adapter()),
                seen: RefCell::default(),
                tracker: Box::pin(PropertyTracker::new_with_dirty_handler(look_soon)),
            }
        })
    }

    fn repaint_changes(&self) {
        let Some(adapter) = self.adapter.upgrade() else { return };
        let changed = self.changed_texts(WindowInner::from_pub(adapter.window()));
        for item in changed.into_iter().filter(ItemRc::is_visible) {
            let area = item.geometry();
            let area = LogicalRect::new(item.map_to_native_window(area.origin), area.size);
            adapter.renderer().mark_dirty_region(area.into());
            adapter.request_redraw();
        }
    }

    fn changed_texts(&self, window: &WindowInner) -> Vec<ItemRc> {
        window.ensure_tree_instantiated();
        let mut trees = vec![window.component()];
        trees.extend(window.active_popups().iter().map(|popup| popup.component.clone()));
        let (before, mut seen) = (self.seen.take(), HashMap::new());
        let mut changed = Vec::new();
        let mut visit = |tree: &ItemTreeRc, item: Pin<ItemRef>, index: u32, _: &()| {
            if let Some(text) = text_of(item) {
                let address = item.as_ptr().cast();
                if before.get(&address).is_some_and(|old| *old != text) {
                    changed.push(ItemRc::new(tree.clone(), index));
                }
                seen.insert(address, text);
            }
            ItemVisitorResult::Continue(())
        };
        self.tracker.as_ref().evaluate_as_dependency_root(|| {
            for tree in &trees {
                item_tree::visit_items(tree, TraversalOrder::BackToFront, &mut visit, ());
            }
        });
        self.seen.replace(seen);
        changed
    }
}

/// A field's text needs no watching, since the renderer reads that itself.
fn text_of(item: Pin<ItemRef>) -> Option<SharedString> {
    let simple = ItemRef::downcast_pin::<SimpleText>(item).map(|it| it.text());
    simple.or_else(|| ItemRef::downcast_pin::<ComplexText>(item).map(|it| it.text()))
}
