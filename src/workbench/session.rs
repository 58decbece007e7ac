//! Brings the board and the settings back at the next start.

use super::autosave::Autosave;
use super::mail::Mailbox;
use super::{Chore, Notice, Workbench};
use crate::format::Document;
use crate::history::Origin;
use crate::store::{LastBoard, Problem, Settings, Stored, VersionedFile};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Session {
    board_file: VersionedFile,
    /// Each with what it was last given. Absent while its file must not be replaced.
    settings: Option<(Autosave<Settings>, Settings)>,
    board: Option<(Autosave<LastBoard>, LastBoard)>,
}

/// Whether a file is out of the way of a new one.
fn may_replace(problem: Option<&Problem>) -> bool {
    matches!(problem, None | Some(Problem::Damaged { .. }))
}

impl Session {
    pub fn open(config: &Path, mailbox: &Mailbox) -> (Self, Settings, Option<Problem>) {
        let file = VersionedFile(config.join("settings.toml"));
        let loaded = file.load::<Settings>();
        let problem = loaded.as_ref().err().cloned();
        let settings = loaded.ok().flatten().unwrap_or_default().mended();
        let saving = may_replace(problem.as_ref())
            .then(|| (Autosave::start(file, mailbox.clone()), settings.clone()));
        (
            Self {
                board_file: VersionedFile(config.join("board.toml")),
                settings: saving,
                board: None,
            },
            settings,
            problem,
        )
    }
}

impl Workbench {
    pub(super) fn restore_board(&mut self, then_open: Option<PathBuf>) {
        let file = self.session.board_file.clone();
        self.in_background(
            Chore::Restoring,
            move |_| file.load::<LastBoard>(),
            |workbench, loaded| {
                let problem = loaded.as_ref().err().cloned();
                if let Ok(Some(last)) = loaded {
                    workbench.resume(last);
                }
                if may_replace(problem.as_ref()) {
                    let autosave = Autosave::start(
                        workbench.session.board_file.clone(),
                        workbench.mailbox.clone(),
                    );
                    workbench.session.board = Some((autosave, workbench.last_board()));
                }
                workbench.notice = problem.map(Notice::Stored).or(workbench.notice.take());
                then_open.into_iter().for_each(|path| workbench.open(path));
            },
        );
    }

    fn resume(&mut self, last: LastBoard) {
        self.stop();
        if self.can_undo() {
            // The user has already begun to draw, and Undo brings that back.
            self.history.mark();
        }
        let present = last.board.0;
        let mut earlier = last.earlier.into_iter().map(|stored| stored.0.world);
        let first = earlier.next().filter(|first| first.generation < present.world.generation);
        let first = first.unwrap_or_else(|| present.world.clone());
        self.history.start_over(Document { world: first, ..present.clone() }, last.expects_plane);
        for world in earlier {
            if (self.world().generation..=present.world.generation).contains(&world.generation) {
                self.history.edit(world, Origin::Settings);
            }
        }
        self.history.record(&present.world, Some(present.world.pattern.bytes()));
        self.history.drift(present.world);
        match last.camera {
            Some(camera) => self.look_from(camera.mended()),
            None if self.world().topology.is_finite() => self.fit_world(),
            None => self.fit(),
        }
    }

    fn last_board(&self) -> LastBoard {
        let (now, timeline) = (self.world().generation, self.timeline());
        let drawn = timeline.last_drawn(now).generation;
        let since_drawn =
            timeline.edits().filter(|edit| drawn < now && (drawn..=now).contains(&edit.generation));
        LastBoard {
            expects_plane: self.history.board().expects_plane,
            camera: self.view.camera(),
            board: Stored(self.document().clone()),
            earlier: since_drawn.map(|world| Stored(Document::new(world.clone()))).collect(),
        }
    }

    /// Hands whatever has changed to the threads that save it.
    pub(super) fn save_session(&mut self) {
        if let Some((autosave, saved)) =
            self.session.settings.as_mut().filter(|(_, saved)| *saved != self.settings)
        {
            saved.clone_from(&self.settings);
            autosave.offer(self.settings.clone().mended());
        }
        let is_saved = |(_, saved): &(_, LastBoard)| {
            let (then, now) = (&saved.board.0, self.document());
            saved.camera == self.view.camera()
                && then.world.is_copy_of(&now.world)
                && (&then.name, &then.author, &then.comments)
                    == (&now.name, &now.author, &now.comments)
        };
        if !self.session.board.as_ref().is_none_or(is_saved) {
            let last = self.last_board();
            if let Some((autosave, saved)) = &mut self.session.board {
                autosave.offer(last.clone());
                *saved = last;
            }
        }
    }

    /// Finishes whatever is being saved.
    pub fn close(&mut self) {
        self.tasks.cancel();
        self.stop();
        self.settle(Duration::from_secs(60));
        (self.session.settings, self.session.board) = (None, None);
    }
}
