//! The path of challenges, and how far the user has come along it.

use crate::window::prelude::*;
use crate::window::ui::{ChallengeCard, Challenges, ChapterRow};
use crate::window::widgets::pattern_rows;
use lifeforms_render::ThumbnailLook;
use lifeforms_workbench::challenge::{ChallengePath, Chapter};
use lifeforms_workbench::store::Page;

/// The size of a card's picture, in logical pixels.
const PICTURE: [f64; 2] = [72.0, 60.0];

pub fn connect(shell: &Rc<Shell>) {
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if !shell.shows(Screen::Learn) {
            return;
        }
        let (app, workbench) = (shell.app(), shell.workbench());
        let panel = app.global::<Challenges>();
        panel.set_can_forget(workbench.check(&Command::ForgetProgress).is_ok());
        let solved = ChallengePath::get().solved(&workbench.progress);
        let look = pattern_rows::showcase_look(shell, PICTURE);
        shown.update((solved, look), |(solved, look)| show(&panel, solved, look));
    });
    shell.app().global::<Challenges>().on_chosen(handler!(shell, move |number| {
        shell.run(Command::PlayChallenge(number as usize - 1));
    }));
}

fn show(panel: &Challenges, solved: &[bool], look: &ThumbnailLook) {
    let path = ChallengePath::get();
    let pages = &path.lesson.pages;
    let card = |index: usize| ChallengeCard {
        number: index as i32 + 1,
        title: translated(&pages[index].document.name),
        picture: picture(&pages[index], solved[index], look).unwrap_or_default(),
        is_solved: solved[index],
    };
    panel.set_chapters(model_of(path.chapters.iter().map(|chapter| ChapterRow {
        title: translated(&chapter.title),
        cards: model_of(chapter.pages.clone().map(card)),
    })));
    panel.set_count(solved.len() as i32);
    panel.set_solved_count(solved.iter().filter(|&&is_solved| is_solved).count() as i32);
    let next = solved.iter().position(|is_solved| !is_solved);
    panel.set_next(next.map(card).unwrap_or_default());
    let has_next = |chapter: &Chapter| next.is_some_and(|next| chapter.pages.contains(&next));
    panel.set_next_chapter(path.chapters.iter().position(has_next).unwrap_or(0) as i32);
}

/// What is given, if anything is. Once it is solved, an answer is there too.
fn picture(page: &Page, is_solved: bool, look: &ThumbnailLook) -> Option<slint::Image> {
    let (board, challenge) = (&page.document.world, page.challenge.as_ref()?);
    let world = match challenge.solution.as_ref().filter(|_| is_solved) {
        Some(added) => board.with_pattern(&challenge.start(board).pattern().overlaid(added)),
        None => board.clone(),
    };
    (!world.pattern().is_empty()).then(|| image_of(&look.draw(&world)))
}
