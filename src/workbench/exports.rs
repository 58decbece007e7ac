//! Pictures and tables of the board.

use super::files::file_name;
use super::study::Study;
use super::{Chore, Notice, Workbench};
use crate::export::{self, ExportError, Preview, Request};
use crate::job::Cancel;
use crate::message::{Message, Worded};
use std::path::PathBuf;
use std::time::Duration;

/// The picture that the user is looking at before exporting it.
pub struct Previewing {
    request: Request,
    _study: Study,
    outcome: Option<Result<Preview, Message>>,
}

impl Workbench {
    /// What an export would look like, once that is known. Asking for `None` calls the work off.
    pub fn preview(&mut self, request: Option<&Request>) -> Option<&Result<Preview, Message>> {
        if self.previewing.as_ref().map(|previewing| &previewing.request) != request {
            self.previewing = request.map(|request| {
                let asked = request.clone();
                let work = move |cancel: &_| {
                    Some(export::preview(&asked, cancel).map_err(|error| error.message()))
                };
                let study =
                    Study::begin(Duration::ZERO, &self.mailbox, work, |workbench, outcome| {
                        workbench
                            .previewing
                            .iter_mut()
                            .zip([outcome])
                            .for_each(|(p, outcome)| p.outcome = Some(outcome));
                    });
                Previewing { request: request.clone(), _study: study, outcome: None }
            });
        }
        self.previewing.as_ref()?.outcome.as_ref()
    }

    pub fn export_picture(&mut self, path: PathBuf, request: Request) {
        self.export(path, move |path, cancel| export::save(path, &request, cancel, &|_| {}));
    }

    /// The generations that a table covers: those seen, or else those that Start would run.
    pub fn table_span(&self) -> (u64, u64) {
        let (first, last) = (self.timeline().first(), self.timeline().last());
        (
            first,
            if last > first {
                last
            } else {
                first.saturating_add(self.settings.generations.into())
            },
        )
    }

    pub fn export_table(&mut self, path: PathBuf) {
        let (edits, (_, last)): (Vec<_>, _) =
            (self.timeline().edits().cloned().collect(), self.table_span());
        self.export(path, move |path, cancel| {
            export::save_population(path, &edits[0], last, &edits[1..], cancel, &|_| {})
                .map(|()| Vec::new())
        });
    }

    fn export(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&std::path::Path, &Cancel) -> Result<Vec<Message>, ExportError>
        + Send
        + 'static,
    ) {
        let name = file_name(&path);
        self.in_background(
            Chore::Exporting,
            move |cancel| write(&path, cancel),
            |workbench, outcome| {
                workbench.notice = Some(match outcome {
                    Ok(warnings) => Notice::Saved { name, warnings },
                    Err(error) => Notice::CouldNotSave(error.message()),
                });
            },
        );
    }
}
