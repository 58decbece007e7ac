//! The window, driven through Slint's testing backend.

mod challenges;
mod checking;
mod choices;
mod classroom;
mod commands;
mod desktop;
mod discover;
mod double_clicks;
mod form;
mod games;
mod help;
mod keeping;
mod keyboard;
mod keymaps;
mod layout;
mod lenia;
mod library;
mod monkey;
mod painting;
mod prompts;
mod rows;
mod rule_editor;
mod scripts;
mod sharing;
mod toasts;
mod tools;
mod translation;
mod typing;
mod wording;
mod workshop;

use super::shell::Shell;
use super::ui::App;
use desktop::FakeDesktop;
use i_slint_backend_testing::{ElementHandle, ElementQuery, mock_elapsed_time};
use lifeforms_core::Pattern;
use lifeforms_core::testing::drawn;
use lifeforms_workbench::Command;
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, SharedString};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Long enough for any machine. Nothing waits this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(120);

struct Form {
    app: App,
    shell: Rc<Shell>,
    desktop: Rc<FakeDesktop>,
    config: TempDir,
}

impl Form {
    fn open() -> Self {
        Self::on(FakeDesktop::default())
    }

    fn on(desktop: FakeDesktop) -> Self {
        i_slint_backend_testing::init_no_event_loop();
        let app = App::new().unwrap();
        let config = tempfile::tempdir().unwrap();
        let desktop = Rc::new(desktop);
        let shell = Shell::new(&app, desktop.clone(), config.path());
        super::connect(&shell);
        app.show().unwrap();
        let form = Self { app, shell, desktop, config };
        // The window opens at the size that gives the board 500 by 500, whatever the font.
        form.app.window().set_size(slint::LogicalSize::new(908.0, 700.0));
        let height = 700.0 - form.find("board").size().height + 500.0;
        form.app.window().set_size(slint::LogicalSize::new(908.0, height));
        form.settle();
        form
    }

    fn with(picture: &str) -> Self {
        let form = Self::open();
        for cell in drawn(picture).points() {
            form.click_cell(cell.x, cell.y);
        }
        form
    }

    /// With no event loop, nothing wakes the window when a thread is done.
    fn settle(&self) {
        mock_elapsed_time(Duration::ZERO);
        self.shell.change(|workbench| workbench.settle(PATIENCE));
        self.shell.refresh();
        mock_elapsed_time(Duration::ZERO);
    }

    #[track_caller]
    fn wait_until(&self, is_done: impl Fn() -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done() {
            assert!(Instant::now() < deadline, "waited in vain");
            std::thread::sleep(Duration::from_millis(5));
            self.let_pass(Duration::from_millis(20));
        }
    }

    /// Waits for the forecast and the count of objects.
    fn finish_studies(&self) {
        self.wait_until(|| {
            let insight = &self.shell.workbench().board.insight;
            insight.forecast().is_some() && !insight.is_counting()
        });
    }

    fn all(&self, test: impl Fn(&ElementHandle) -> bool + 'static) -> Vec<ElementHandle> {
        ElementQuery::from_root(&self.app).match_descendants().match_predicate(test).find_all()
    }

    /// The control with this accessible id, or else with this label.
    fn try_find(&self, name: &str) -> Option<ElementHandle> {
        let by = |property: fn(&ElementHandle) -> Option<SharedString>| {
            let name = name.to_owned();
            self.all(move |element| property(element).is_some_and(|value| value == name))
                .into_iter()
                .next()
        };
        by(ElementHandle::accessible_id).or_else(|| by(ElementHandle::accessible_label))
    }

    fn find(&self, name: &str) -> ElementHandle {
        self.try_find(name).unwrap_or_else(|| panic!("no control is called {name}"))
    }

    fn text(&self, name: &str) -> String {
        self.find(name).accessible_label().unwrap_or_default().into()
    }

    fn send(&self, events: impl IntoIterator<Item = WindowEvent>) {
        for event in events {
            self.app.window().dispatch_event(event);
        }
        self.settle();
    }

    fn drag(&self, button: PointerEventButton, from: LogicalPosition, to: LogicalPosition) {
        self.send([
            WindowEvent::PointerMoved { position: from },
            WindowEvent::PointerPressed { position: from, button },
            WindowEvent::PointerMoved { position: to },
            WindowEvent::PointerReleased { position: to, button },
        ]);
    }

    fn place_on(&self, name: &str) -> LogicalPosition {
        let element = self.find(name);
        let (corner, size) = (element.absolute_position(), element.size());
        LogicalPosition::new(corner.x + size.width.min(36.0) / 2.0, corner.y + size.height / 2.0)
    }

    fn click(&self, name: &str) {
        let position = self.place_on(name);
        self.drag(PointerEventButton::Left, position, position);
    }

    fn point_at(&self, name: &str) {
        self.send([WindowEvent::PointerMoved { position: self.place_on(name) }]);
    }

    fn shift_control(&self, key: char) {
        self.chord(&[Key::Control.into(), Key::Shift.into(), key]);
    }

    fn let_pass(&self, time: Duration) {
        mock_elapsed_time(time);
        self.settle();
    }

    /// Where a cell lies while the classic board is fitted.
    fn place_of(&self, x: i64, y: i64) -> LogicalPosition {
        let corner = self.find("board").absolute_position();
        LogicalPosition::new(corner.x + 252.0 + 5.0 * x as f32, corner.y + 252.0 + 5.0 * y as f32)
    }

    fn click_cell(&self, x: i64, y: i64) {
        self.drag(PointerEventButton::Left, self.place_of(x, y), self.place_of(x, y));
    }

    /// Holds the keys down in turn, and lets them go.
    fn chord(&self, keys: &[char]) {
        let pressed = keys.iter().map(|&key| WindowEvent::KeyPressed { text: key.into() });
        self.send(
            pressed
                .chain(keys.iter().rev().map(|&key| WindowEvent::KeyReleased { text: key.into() })),
        );
    }

    fn press(&self, key: impl Into<char>) {
        self.chord(&[key.into()]);
    }

    fn control(&self, key: char) {
        self.chord(&[Key::Control.into(), key]);
    }

    fn type_text(&self, text: &str) {
        for key in text.chars() {
            self.press(key);
        }
    }

    /// Lets the timer fire until the run ends, and returns each status that was shown.
    fn finish_run(&self) -> Vec<String> {
        let status = self.find("status");
        let frame = || {
            let is_running = self.shell.workbench().is_running();
            let frame_time =
                is_running.then(|| self.shell.workbench().pace().speed.frame_time())?;
            mock_elapsed_time(frame_time + Duration::from_millis(1));
            self.settle();
            status.accessible_label().map(String::from)
        };
        std::iter::from_fn(frame).collect()
    }

    fn cells(&self) -> Pattern {
        self.shell.workbench().board.world().pattern().clone()
    }
}

impl Drop for Form {
    fn drop(&mut self) {
        self.shell.save_now();
        // A shown window lives on, and with it the watch on the folder that is about to be deleted.
        self.app.hide().unwrap();
    }
}
