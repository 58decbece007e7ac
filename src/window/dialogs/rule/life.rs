//! The editor for Life and its kin: a box for each count, and a picture for each arrangement.

use super::{Editor, edit, finds, pin};
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, LifeRule, RuleCondition, RuleFamily};
use lifeforms_analysis::{compass, enumerated};
use lifeforms_core::rule::life::{Condition, RuleRange, Setting, Table};
use lifeforms_core::{Point, Rect, Rule, Tiling};
use slint::Model;

pub(super) const EDITOR: Editor = Editor { family: RuleFamily::Life, connect, show };

fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let editor = app.global::<LifeRule>();
    editor.on_count_toggled(handler!(shell, move |place| toggle(&shell, Condition::counts, place)));
    editor.on_arrangement_toggled(handler!(shell, move |place| {
        toggle(&shell, Condition::arrangements, place);
    }));
    shell.on_change(|shell| {
        let app = shell.app();
        if app.global::<Dialogs>().get_shown() != DialogKind::Rule {
            let editor = app.global::<LifeRule>();
            editor.set_is_lettered(false);
            editor.set_shows_arrangements(editor.get_prefers_arrangements());
        }
    });
    pin::connect(shell);
    finds::connect(shell);
}

fn toggle(shell: &Rc<Shell>, conditions: fn(&Rule) -> Vec<Condition>, place: i32) {
    edit_base(shell, |rule| conditions(rule).get(place as usize)?.toggled_in(rule));
}

/// Changes the rule under any marks of History or Super, which stay if the new one can have them.
pub(super) fn edit_base(shell: &Rc<Shell>, change: impl FnOnce(&Rule) -> Option<Rule>) {
    edit(shell, |rule| {
        let Some(base) = rule.base_of_marks() else { return change(rule) };
        let changed = change(&base)?;
        Some(rule.marks_over(&changed).unwrap_or(changed))
    });
}

fn show(shell: &Shell, rule: &Rule) -> bool {
    let app = shell.app();
    let editor = app.global::<LifeRule>();
    let rule = &rule.base_of_marks().unwrap_or(rule.clone());
    let is_enabled = rule.written_table().is_some();
    // Another family's rule has Life's boxes, with none ticked.
    let counts = Condition::counts(&if is_enabled { rule.clone() } else { Rule::life() });
    let arrangements = Condition::arrangements(rule);
    let is_lettered = counts.iter().any(|count| count.setting_in(rule) == Setting::Partly);
    if is_lettered && !editor.get_is_lettered() {
        editor.set_shows_arrangements(true);
    }
    editor.set_is_lettered(is_lettered);
    editor.set_is_enabled(is_enabled);
    editor.set_is_hexagonal(rule.definition().tiling() == Tiling::Hexagonal);
    editor.set_counts_in_half(counts.len() as i32 / 2);
    editor.set_arrangements_in_half(arrangements.len() as i32 / 2);

    let range = pin::show(shell, rule, editor.get_has_pictures());
    let (boxes, pictures) = Controls { rule, range }.laid_out(&counts, &arrangements);
    editor.set_columns(boxes.last().map_or(0, |last| last.column + last.columns));
    // A running board has this called for every frame.
    if !editor.get_counts().iter().eq(boxes.iter().cloned()) {
        editor.set_counts(model_of(boxes));
    }
    if !editor.get_arrangements().iter().eq(pictures.iter().cloned()) {
        editor.set_arrangements(model_of(pictures));
    }
    finds::follow(shell, Some(rule).filter(|_| is_enabled));
    true
}

/// What the boxes and the pictures show.
struct Controls<'a> {
    rule: &'a Rule,
    /// That of the pinned pattern.
    range: Option<RuleRange>,
}

impl Controls<'_> {
    /// The boxes, and the pictures in two rows under each.
    fn laid_out(
        &self,
        counts: &[Condition],
        arrangements: &[Condition],
    ) -> (Vec<RuleCondition>, Vec<RuleCondition>) {
        let (mut boxes, mut pictures) = (Vec::new(), Vec::new());
        let mut column = 0;
        for count in counts {
            if count.count == 0 {
                column = 0;
            }
            let parts: Vec<_> = arrangements.iter().filter(|it| it.is_part_of(count)).collect();
            let (first, total) = (pictures.len() as i32, parts.len() as i32);
            let columns = (total + 1) / 2;
            for (place, part) in (0..).zip(&parts) {
                let across = if place < columns { place + columns } else { place - columns };
                pictures.push(RuleCondition {
                    column: column + place % columns,
                    row: place / columns,
                    across: first + across.min(total - 1),
                    ..self.picture(part)
                });
            }
            boxes.push(RuleCondition { column, columns, ..self.count_box(count, &parts) });
            column += columns;
        }
        (boxes, pictures)
    }

    fn count_box(&self, count: &Condition, parts: &[&Condition]) -> RuleCondition {
        let on = parts.iter().filter(|it| it.setting_in(self.rule) == Setting::On).count();
        if count.setting_in(self.rule) != Setting::Partly || on == 0 {
            return self.control(count, None);
        }
        let share = text!("{0} of {1} arrangements", on, parts.len());
        RuleCondition { share: on as f32 / parts.len() as f32, ..self.control(count, Some(share)) }
    }

    fn picture(&self, arrangement: &Condition) -> RuleCondition {
        let is_square = self.rule.definition().tiling() == Tiling::Square;
        let is_neighbour =
            |&it: &Point| it != Point::default() && arrangement.example & Table::weight(it) != 0;
        let sides = Rect::centred(3, 3).points().filter(is_neighbour).map(compass).collect();
        let words = match arrangement.letter {
            Some(_) if is_square => {
                message!("{0}: {1}", arrangement.to_string(), enumerated(sides))
            }
            _ => arrangement.to_string().message(),
        };
        let control = self.control(arrangement, Some(localised(&words)));
        match arrangement.letter {
            Some(_) => control,
            None => RuleCondition {
                label: text!("{0}, as a picture", control.label.as_str()),
                ..control
            },
        }
    }

    /// `words` begin its tip.
    fn control(&self, condition: &Condition, words: Option<SharedString>) -> RuleCondition {
        let setting = condition.setting_in(self.rule);
        let range = self.range.as_ref();
        let is_needed = range.is_some_and(|range| range.needs(condition));
        let is_forbidden = range.is_some_and(|range| range.forbids(condition));
        let need = range.map(|_| match (is_needed, is_forbidden) {
            (true, true) => text!("partly needed, partly forbidden"),
            (true, false) => text!("needed"),
            (false, true) => text!("forbidden"),
            (false, false) => text!("free"),
        });
        let partly = (setting == Setting::Partly).then(|| text!("partly on"));
        let letter: String = condition.letter.into_iter().collect();
        let neighbours = format!("{}{letter}", condition.count);
        RuleCondition {
            name: condition.to_string().into(),
            label: match condition.is_birth {
                true => text!("Born with {0}", neighbours),
                false => text!("Survives with {0}", neighbours),
            },
            tip: joined([words, partly, need].into_iter().flatten(), " · "),
            count: condition.count as i32,
            letter: letter.into(),
            square: condition.example as i32,
            is_on: setting == Setting::On,
            share: match setting {
                Setting::Off => 0.0,
                Setting::Partly => 0.5,
                Setting::On => 1.0,
            },
            is_needed,
            is_forbidden,
            is_broken: range.is_some_and(|range| range.is_broken_by(condition, self.rule)),
            ..RuleCondition::default()
        }
    }
}
