//! Giving a page a goal, and checking the answer that the teacher has drawn for it.

use super::{LessonMaker, new_page};
use crate::activity::Analyst;
use crate::challenge::{Challenge, Goal};
use crate::prelude::*;
use crate::store::Page;
use lifeforms_core::game_name;
use std::mem::discriminant;

/// Whoever sets one of these has most likely drawn the answer, and not the question.
fn is_made_from_nothing(goal: Goal) -> bool {
    use Goal::*;
    matches!(goal, StillLife | Oscillator { .. } | Spaceship | Gun | Lasts { .. } | Grows { .. })
}

fn needs_given_cells(goal: Goal) -> bool {
    matches!(goal, Goal::Predict { .. } | Goal::Before { .. } | Goal::Catch | Goal::Reach)
}

impl Page {
    /// Whether the teacher's cells are the answer, so that pupils begin with an empty board.
    pub fn hides_cells(&self) -> bool {
        self.is_blank() && self.challenge.as_ref().is_some_and(|it| it.solution.is_some())
    }

    /// Whether there is a choice in that.
    pub fn can_hide_cells(&self) -> bool {
        let has_one_set = |it: &Challenge| it.solution.is_some() == self.is_blank();
        self.challenge.as_ref().is_some_and(|it| !needs_given_cells(it.goal) && has_one_set(it))
    }

    /// The board as the teacher drew it, with any cells that it hides.
    pub fn as_drawn(&self) -> World {
        let hidden = self.challenge.as_ref().and_then(|it| it.solution.as_ref());
        let world = &self.document.world;
        hidden.filter(|_| self.is_blank()).map_or(world.clone(), |it| world.with_pattern(it))
    }

    fn is_blank(&self) -> bool {
        self.document.world.pattern().is_empty()
    }

    fn hide_cells(&mut self, hides: bool) {
        if hides == self.hides_cells() || (hides && !self.can_hide_cells()) {
            return;
        }
        let whole = self.as_drawn();
        let Some(challenge) = &mut self.challenge else { return };
        challenge.solution = hides.then(|| whole.pattern().clone());
        self.document.world = if hides { whole.with_pattern(&Pattern::default()) } else { whole };
    }
}

impl LessonMaker {
    pub(crate) fn set_goal(&mut self, index: usize, goal: Option<Goal>) {
        let Some((page, extras)) = self.page_mut(index) else { return };
        extras.check = None;
        let goal = goal.map(|it| it.with_number(it.number().unwrap_or(0)));
        if let (Some(challenge), Some(goal)) = (&mut page.challenge, goal)
            && discriminant(&challenge.goal) == discriminant(&goal)
        {
            challenge.goal = goal;
            return;
        }
        page.hide_cells(false);
        let old = page.challenge.take().or(extras.set_aside.take());
        let Some(goal) = goal else {
            extras.set_aside = old;
            return;
        };
        page.challenge = Some(Challenge { goal, ..old.unwrap_or(Challenge::new(goal)) });
        page.hide_cells(is_made_from_nothing(goal));
        // The goal's own words ask for something else.
        if page.document.comments == new_page::question() {
            page.document.comments.clear();
            self.arrangement += 1;
        }
    }

    pub(crate) fn hide_cells(&mut self, index: usize, hides: bool) {
        if let Some((page, extras)) = self.page_mut(index) {
            page.hide_cells(hides);
            extras.check = None;
        }
    }

    /// Stores what a drawing has beyond the page's own cells as the page's answer.
    pub(crate) fn take_answer(&mut self, index: usize, drawing: &World) {
        let notices = self.context.notices.clone();
        let Some((Page { challenge: Some(challenge), document, .. }, extras)) =
            self.page_mut(index)
        else {
            return;
        };
        let given = challenge.start(&document.world);
        if drawing.rule() != given.rule() {
            let [played, asked] = [drawing, &given].map(|it| game_name(it.rule()));
            return notices.refuse(message!(
                "Play's board is in {0}, but this page is in {1}.",
                played,
                asked
            ));
        }
        let drawing = drawing.pattern();
        let added = drawing.without(given.pattern());
        if added.is_empty() || drawing.within(given.pattern()) != *given.pattern() {
            return notices.refuse(match given.pattern().is_empty() {
                true => message!("Draw the answer in Play first."),
                false => message!("In Play, add the answer to this page's cells first."),
            });
        }
        challenge.solution = Some(given.with_pattern(&added).pattern().clone());
        extras.check = None;
        // A page that hides its cells is pictured by its answer.
        self.arrangement += 1;
    }

    pub(crate) fn set_hint(&mut self, index: usize, hint: String) {
        if let Some((Page { challenge: Some(challenge), .. }, _)) = self.page_mut(index) {
            challenge.hint = hint;
        }
    }

    pub(crate) fn limit_cells(&mut self, index: usize, limit: Option<u32>) {
        if let Some((Page { challenge: Some(challenge), .. }, extras)) = self.page_mut(index) {
            challenge.max_cells = limit.map(|limit| limit.max(1));
            challenge.min_cells = challenge.min_cells.min(challenge.max_cells.or(Some(u32::MAX)));
            extras.check = None;
        }
    }

    /// What is wrong with a page's goal, as far as is known yet.
    pub fn doubt_about(&self, index: usize) -> Option<Message> {
        let page = self.draft().pages.get(index)?;
        if page.is_blank() && needs_given_cells(page.challenge.as_ref()?.goal) {
            return Some(message!("This goal needs cells on the board, and this page has none."));
        }
        let verdict = self.extras[index].check.as_ref()?.result.as_ref()?;
        (!verdict.is_right).then(|| message!("Your own answer does not pass: “{0}”", verdict.words))
    }

    /// Judges the pages' own answers, one at a time.
    pub(super) fn check_answers(&mut self, analyst: &Analyst) {
        for (page, extras) in self.draft.lesson().pages.iter().zip(&mut self.extras) {
            let Some(challenge @ Challenge { solution: Some(_), .. }) = &page.challenge else {
                continue;
            };
            let check = extras.check.get_or_insert_with(|| {
                let (challenge, board) = (challenge.clone(), page.document.world.clone());
                analyst.study((), Duration::ZERO, move |budget, worker| {
                    let answer = challenge.answer(&board, budget, &worker.cancel)?;
                    challenge.judge(&board, answer.pattern(), budget, &worker.cancel)
                })
            });
            check.poll();
            if !check.job.is_over() {
                return;
            }
        }
    }
}
