//! Hands a copied picture to the clipboard, and a saved file to the file manager.

use super::desktop::DesktopWork;
use crate::window::prelude::*;
use lifeforms_core::Job;
use lifeforms_workbench::{Notice, file_name};
use std::cell::RefCell;

/// This comes before the toasts are connected, so that they show what it has to say.
pub fn connect(shell: &Shell) {
    let unfinished = RefCell::new(Vec::new());
    shell.on_change(move |shell| {
        let mut unfinished = unfinished.borrow_mut();
        if let Some(picture) = shell.change(|workbench| workbench.clipboard.take_picture()) {
            let done = message!("Copied the picture. Paste it wherever you like.");
            unfinished.push(start(
                shell,
                shell.desktop.copy_picture(picture),
                done,
                Notice::could_not_copy,
            ));
        }
        if let Some(path) = shell.change(|workbench| workbench.saves.take_file_to_show()) {
            // A desktop that has no file manager does not say so.
            let folder = path.parent().unwrap_or(&path).display().to_string();
            let done = message!("“{0}” is in {1}", file_name(&path), folder);
            let failed = |cause| Notice::error(message!("Could not open the folder: {0}", cause));
            unfinished.push(start(shell, shell.desktop.show_in_folder(path), done, failed));
        }
        unfinished.retain_mut(|job| {
            if let Some(notice) = job.latest() {
                shell.workbench().notices.post(notice);
            }
            !job.is_over()
        });
    });
}

fn start(
    shell: &Shell,
    work: DesktopWork,
    done: Message,
    failed: fn(Message) -> Notice,
) -> Job<Notice> {
    shell
        .workbench()
        .jobs()
        .spawn(move |_| Ok(work().map_or_else(failed, |()| Notice::brief(done))))
}
