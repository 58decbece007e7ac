use super::*;
use crate::window::desktop::{
    Desktop, DesktopWork, FileChoice, FileDialog, FileDialogKind, OnFileChoice,
};
use lifeforms_core::testing::GLIDER;
use lifeforms_core::{Message, Worded};
use lifeforms_render::Picture;
use lifeforms_workbench::TextSource;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;

/// A desktop that has a clipboard, and no file dialog unless a test gives its answer.
#[derive(Default)]
pub struct FakeDesktop {
    pub has_quit: Cell<bool>,
    pub on_no_file_dialogs: RefCell<Option<Box<dyn FnOnce()>>>,
    pub copied_picture: RefCell<Option<Picture>>,
    pub shown_file: RefCell<Option<PathBuf>>,
    pub clipboard: RefCell<String>,
    pub locales: RefCell<Vec<String>>,
    pub lacks_fonts: Cell<bool>,
    refuses_to_copy: RefCell<Option<Message>>,
    next_choice: RefCell<Option<FileChoice>>,
    last_dialog: RefCell<Option<FileDialog>>,
}

impl FakeDesktop {
    pub fn speaking(locales: &[&str]) -> Self {
        let locales = Vec::from_iter(locales.iter().map(ToString::to_string));
        Self { locales: locales.into(), ..Self::default() }
    }
}

impl Desktop for FakeDesktop {
    fn copy(&self, text: String) -> Result<(), Message> {
        if let Some(cause) = self.refuses_to_copy.take() {
            return Err(cause);
        }
        self.clipboard.replace(text);
        Ok(())
    }

    fn copy_picture(&self, picture: Picture) -> DesktopWork {
        self.copied_picture.replace(Some(picture));
        Box::new(|| Ok(()))
    }

    fn show_in_folder(&self, file: PathBuf) -> DesktopWork {
        self.shown_file.replace(Some(file));
        Box::new(|| Err("it is gone".message()))
    }

    fn clipboard(&self) -> TextSource {
        self.clipboard.borrow().as_str().into()
    }

    fn if_no_file_dialogs(&self, then: Box<dyn FnOnce()>) {
        self.on_no_file_dialogs.replace(Some(then));
    }

    fn locales(&self) -> Vec<String> {
        self.locales.borrow().clone()
    }

    fn use_font_for(&self, _: &[char], _: &str) -> bool {
        !self.lacks_fonts.get()
    }

    fn quit(&self) {
        self.has_quit.set(true);
    }

    fn choose_file(&self, _: &slint::Window, dialog: FileDialog, on_close: OnFileChoice) {
        self.last_dialog.replace(Some(dialog));
        on_close(self.next_choice.take().unwrap_or(FileChoice::NoDialog));
    }
}

#[test]
fn a_file_dialog_that_is_cancelled_at_once_is_just_cancelled() {
    let form = Form::open();
    form.desktop.next_choice.replace(Some(FileChoice::Cancelled));
    form.control('o');
    assert!(form.try_find("path").is_none());
    form.desktop.next_choice.replace(Some(FileChoice::NoDialog));
    form.control('o');
    assert!(form.try_find("path").is_some());
}

#[test]
fn a_chosen_name_that_gains_an_extension_replaces_nothing_unasked() {
    let form = Form::with(GLIDER);
    let save = || {
        form.desktop.next_choice.replace(Some(FileChoice::Chosen(form.config.path().join("ship"))));
        form.chord(&[Key::Control.into(), Key::Shift.into(), 'S']);
    };
    save();
    assert_eq!(form.text("notice"), "Saved “ship.rle”.");
    save();
    assert_eq!(form.text("dialog-accept"), "Replace");
}

#[test]
fn save_asks_once_and_save_as_remembers_the_name_and_format() {
    let form = Form::with(GLIDER);
    let choose = |name: &str| {
        form.desktop.next_choice.replace(Some(FileChoice::Chosen(form.config.path().join(name))));
    };
    let save_as = || form.chord(&[Key::Control.into(), Key::Shift.into(), 'S']);
    choose("My glider v1.2");
    form.control('s');
    assert_eq!(form.desktop.last_dialog.take().unwrap().title, "Save the pattern");
    form.click_cell(9, 9);
    form.control('s');
    assert!(form.desktop.last_dialog.take().is_none());
    let saved = lifeforms_format::open(&form.config.path().join("My glider v1.2.rle")).unwrap();
    assert_eq!(saved.document.world.pattern().population(), 6);

    choose("ship.mc");
    save_as();
    save_as();
    let dialog = form.desktop.last_dialog.take().unwrap();
    assert!(matches!(dialog.kind, FileDialogKind::Save { name } if name == "ship.mc"));
    assert_eq!(dialog.folder, form.config.path());
    assert_eq!(dialog.filters[0].name, "Macrocell (.mc)");
}

#[test]
fn a_clipboard_that_refuses_is_reported() {
    let form = Form::with(GLIDER);
    form.desktop.refuses_to_copy.replace(Some("it is busy".message()));
    form.control('a');
    form.control('c');
    assert_eq!(form.text("notice"), "Could not copy: it is busy");
}
