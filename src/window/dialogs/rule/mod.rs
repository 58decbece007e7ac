//! The dialog for a custom rule: a field for its spelling, and an editor for its family.
//!
//! The field is the only state. An editor shows the rule that it spells, and changes it by `edit`.

mod ants;
mod cyclic;
mod film;
mod finds;
mod life;
mod pin;
mod rows;

use super::modal;
use crate::window::prelude::*;
use crate::window::ui::{DialogKind, Dialogs, LifeRule, RuleEditor, RuleFamily};
use lifeforms_core::{GAMES, Game, Rule, folded};
use lifeforms_workbench::TypedRule;

/// The controls with which the rules of one family are changed.
struct Editor {
    family: RuleFamily,
    connect: fn(&Rc<Shell>),
    /// Fills in the controls, or gives `false` for another family's rule. It is called after every
    /// change in the workbench, so it must be quick.
    show: fn(&Shell, &Rule) -> bool,
}

/// The first that takes a rule is shown. Life's takes any, so it comes last.
const EDITORS: &[Editor] = &[ants::EDITOR, cyclic::EDITOR, rows::EDITOR, life::EDITOR];

pub fn connect(shell: &Rc<Shell>) {
    for editor in EDITORS {
        (editor.connect)(shell);
    }
    film::connect(shell);
    shell.on_change(|shell| {
        if shell.app().global::<Dialogs>().get_shown() == DialogKind::Rule {
            // The rule may have come in.
            modal::check(shell);
        } else {
            shell.change(|workbench| workbench.previewer.rule.cancel());
        }
    });
}

pub fn open(shell: &Rc<Shell>) {
    let text = shell.workbench().board.world().rule().to_string();
    shell.app().global::<RuleEditor>().set_text(text.into());
    modal::open(shell, DialogKind::Rule, |shell| read(shell));
}

/// Takes Identify's place, with what that has described pinned.
pub fn open_pinned(shell: &Rc<Shell>) {
    pin::turn_on(shell);
    shell.app().global::<LifeRule>().set_shows_arrangements(true);
    open(shell);
}

/// What the field means, unless that takes more than a moment to find out.
fn typed_rule(shell: &Shell) -> Option<TypedRule> {
    let text = with_english_name(&shell.app().global::<RuleEditor>().get_text());
    let ask = |it: &mut Workbench| it.previewer.read_rule(&text, it.board.world()).cloned();
    let is_new = |it: &mut Workbench| !it.previewer.rule.is_about(&text);
    if shell.change(is_new) {
        shell.change(ask);
        shell.wait_a_moment();
    }
    shell.change(ask)
}

/// What the editors show while the field holds no rule.
fn last_rule(shell: &Shell) -> Rule {
    let text = shell.app().global::<RuleEditor>().get_last_rule();
    text.parse().unwrap_or_else(|_| shell.workbench().board.world().rule().clone())
}

fn read(shell: &Shell) -> Result<Answer, SharedString> {
    rows::offer_rule_for_number(shell);
    let typed = typed_rule(shell).unwrap_or_else(|| Err(message!("reading the rule…")));
    // A pin, a survey or a film goes on while there is a slip in the field.
    let shown = typed.as_ref().map_or_else(|_| last_rule(shell), |(rule, _)| rule.clone());
    shell.app().global::<RuleEditor>().set_last_rule(shown.to_string().into());
    if let Some(editor) = EDITORS.iter().find(|editor| (editor.show)(shell, &shown)) {
        shell.app().global::<RuleEditor>().set_family(editor.family);
    }
    let (rule, grid) = typed.map_err(|cause| phrases::sentence(&cause))?;
    let mut sentences = vec![phrases::rule(&rule)];
    if let Some(grid) = grid {
        sentences.extend(super::world::cut_off_warning(shell, grid, false));
    }
    Ok(modal::answer(
        phrases::sentences(sentences),
        match grid {
            Some(topology) => Command::SetWorld { rule, topology, centres_cells: false },
            None => Command::SetRule(rule),
        },
    ))
}

/// Puts a changed rule in the field, and keeps any grid that was typed after it.
fn edit(shell: &Rc<Shell>, change: impl FnOnce(&Rule) -> Option<Rule>) {
    let app = shell.app();
    let editor = app.global::<RuleEditor>();
    let text = editor.get_text();
    let grid = text.find(':').map_or("", |colon| &text[colon..]);
    let rule = match typed_rule(shell) {
        Some(Ok((rule, _))) => rule,
        _ => last_rule(shell),
    };
    if let Some(changed) = change(&rule) {
        editor.set_text(format!("{changed}{grid}").into());
        editor.set_last_rule(changed.to_string().into());
        editor.set_rewrites(editor.get_rewrites() + 1);
    }
    modal::check(shell);
}

/// A game may be typed by the name that the window gives it.
fn with_english_name(typed: &str) -> String {
    let (name, grid) = typed.split_at(typed.find(':').unwrap_or(typed.len()));
    let name = folded(name.trim());
    let is_meant = |game: &&Game| {
        let shown = translated(game.name);
        shown != game.name && folded(&shown) == name
    };
    GAMES.iter().find(is_meant).map_or(typed.to_owned(), |game| format!("{}{grid}", game.name))
}
