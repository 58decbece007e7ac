//! Dialogs that ask for something. Each is checked as it is filled in, by the same code that acts on it.

use super::phrases::{self, number};
use super::shell::{Shell, handler};
use super::ui::{Description, DialogKind, Dialogs, RuleEditor, Words, WorldPrompts};
use crate::geometry::{MAX_SIDE, Topology};
use crate::message::Worded;
use crate::rule::{Counts, Rule};
use crate::store::Entry;
use crate::workbench::Workbench;
use slint::{ComponentHandle, ModelRc, SharedString, VecModel};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// What a dialog's fields come to: a remark, and what accepting them does. Or why they are refused.
pub type Answer = Result<(SharedString, Box<dyn FnOnce(&Rc<Shell>)>), SharedString>;
type Reader = Rc<dyn Fn(&Rc<Shell>) -> Answer>;

/// Reads the fields of the dialog that is open.
#[derive(Default)]
pub struct State(RefCell<Option<Reader>>);

/// An answer that gives the workbench a command.
pub fn answer(remark: SharedString, command: impl FnOnce(&mut Workbench) + 'static) -> Answer {
    Ok((remark, Box::new(|shell| shell.act(command))))
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let dialogs = app.global::<Dialogs>();
    dialogs.on_edited(handler!(shell, move || drop(check(&shell))));
    dialogs.on_closed(handler!(shell, move || close(&shell)));
    dialogs.on_accepted(handler!(shell, move || {
        if let Some(Ok((_, act))) = check(&shell) {
            close(&shell);
            act(&shell);
        }
    }));
    app.global::<RuleEditor>()
        .on_toggled(handler!(shell, move |is_birth, count| toggle_count(&shell, is_birth, count)));
}

pub fn open(shell: &Rc<Shell>, kind: DialogKind, read: impl Fn(&Rc<Shell>) -> Answer + 'static) {
    shell.dialogs.0.replace(Some(Rc::new(read)));
    check(shell);
    shell.app().global::<Dialogs>().set_shown(kind);
}

fn close(shell: &Rc<Shell>) {
    shell.dialogs.0.take();
    shell.app().global::<Dialogs>().set_shown(DialogKind::None);
    // Puts right a control that opened the dialog, such as the list of games.
    shell.act_now(|_| {});
}

pub fn check(shell: &Rc<Shell>) -> Option<Answer> {
    let read = shell.dialogs.0.borrow().clone()?;
    let (answer, app) = (read(shell), shell.app());
    let dialogs = app.global::<Dialogs>();
    dialogs.set_is_refused(answer.is_err());
    dialogs.set_remark(answer.as_ref().map_or_else(Clone::clone, |(remark, _)| remark.clone()));
    Some(answer)
}

/// An error as a sentence of its own.
pub fn refusal(words: &Words, error: impl Worded) -> SharedString {
    let text = phrases::told(words, &error.message());
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase()).into()
}

/// Opens a dialog that has nothing to fill in.
pub fn tell(shell: &Rc<Shell>, kind: DialogKind) {
    open(shell, kind, |_| answer(SharedString::new(), |_| {}));
}

pub fn ask_for_generation(shell: &Rc<Shell>) {
    shell
        .app()
        .global::<WorldPrompts>()
        .set_generation(shell.workbench().world().generation().to_string().into());
    open(shell, DialogKind::GoTo, |shell| {
        let (app, first) = (shell.app(), shell.workbench().timeline().first());
        let words = app.global::<Words>();
        match crate::number::parse(&app.global::<WorldPrompts>().get_generation()) {
            None => Err(words.invoke_generation_help()),
            Some(target) if target < first => Err(words.invoke_generation_too_early(number(first))),
            Some(target) => {
                answer(words.invoke_generation_help(), move |workbench| workbench.go_to(target))
            }
        }
    });
}

pub fn ask_for_density(shell: &Rc<Shell>) {
    shell
        .app()
        .global::<WorldPrompts>()
        .set_density(shell.workbench().settings.density_percent.into());
    open(shell, DialogKind::Density, |shell| {
        let app = shell.app();
        let (words, percent) =
            (app.global::<Words>(), app.global::<WorldPrompts>().get_density().round() as u8);
        let remark = if shell.workbench().selection().is_some() {
            words.invoke_fills_selection()
        } else {
            words.invoke_fills_board()
        };
        answer(remark, move |workbench| {
            workbench.settings.density_percent = percent.clamp(1, 100);
            workbench.fill_at_random();
        })
    });
}

/// Golly's letter for each shape on offer. The infinite plane comes after them.
const SHAPES: [char; 5] = ['P', 'T', 'K', 'C', 'S'];

pub fn ask_for_size(shell: &Rc<Shell>) {
    let (app, present) = (shell.app(), shell.workbench().world().topology());
    let prompts = app.global::<WorldPrompts>();
    let shape = SHAPES
        .iter()
        .position(|&letter| present.to_string().starts_with(letter))
        .unwrap_or(SHAPES.len());
    let size = if present.is_infinite() { (1000, 1000) } else { present.size() };
    prompts.set_shape(shape as i32);
    prompts.set_across(size.0.to_string().into());
    prompts.set_down(size.1.to_string().into());
    prompts.set_centred(false);
    open(shell, DialogKind::Size, move |shell| {
        let app = shell.app();
        let (prompts, words) = (app.global::<WorldPrompts>(), app.global::<Words>());
        let side = |text: SharedString| {
            crate::number::parse(&text).filter(|&side| side <= MAX_SIDE.into())
        };
        let chosen = prompts.get_shape() as usize;
        let topology =
            match (SHAPES.get(chosen), side(prompts.get_across()).zip(side(prompts.get_down()))) {
                (None, _) => Topology::INFINITE,
                (_, None) => return Err(words.invoke_size_help()),
                // A shift or a twist that came from a file has no field here, and is kept.
                (_, Some(sides)) if chosen == shape && sides == (size.0.into(), size.1.into()) => {
                    present
                }
                (Some(letter), Some((width, height))) => format!("{letter}{width},{height}")
                    .parse::<Topology>()
                    .map_err(|error| refusal(&words, error))?,
            };
        let (workbench, centred) = (shell.workbench(), prompts.get_centred());
        let all = workbench.world().pattern().population();
        let remark = match all - workbench.on_grid(topology, centred).pattern().population() {
            0 => words.invoke_size_help(),
            cut => words.invoke_size_cuts_off(number(cut), number(all)),
        };
        answer(remark, move |workbench| workbench.set_topology(topology, centred))
    });
}

pub fn ask_for_rule(shell: &Rc<Shell>) {
    shell
        .app()
        .global::<RuleEditor>()
        .set_text(shell.workbench().world().rule().to_string().into());
    open(shell, DialogKind::Rule, |shell| {
        let app = shell.app();
        let (editor, words) = (app.global::<RuleEditor>(), app.global::<Words>());
        let (rule, grid) = crate::world::parse_rule_and_grid(&editor.get_text())
            .map_err(|error| refusal(&words, error))?;
        let ticks = |mask: fn(Counts) -> u16| {
            let ticks = rule.counts().into_iter().flat_map(|counts| {
                (0..=counts.neighbourhood.size()).map(move |n| mask(counts) >> n & 1 == 1)
            });
            ModelRc::new(ticks.collect::<VecModel<_>>())
        };
        editor.set_birth(ticks(|counts| counts.birth));
        editor.set_survival(ticks(|counts| counts.survival));
        let workbench = shell.workbench();
        let all = workbench.world().pattern().population();
        let cut =
            all - grid.map_or(all, |grid| workbench.on_grid(grid, false).pattern().population());
        let warning = (cut > 0).then(|| words.invoke_size_cuts_off(number(cut), number(all)));
        answer(
            phrases::joined([phrases::rule(&words, &rule)].into_iter().chain(warning), " "),
            move |workbench| {
                let topology = grid.unwrap_or(workbench.world().topology());
                workbench.set_rule_and_topology(rule, topology, false);
            },
        )
    });
}

fn toggle_count(shell: &Rc<Shell>, is_birth: bool, count: i32) {
    let app = shell.app();
    let editor = app.global::<RuleEditor>();
    let text = editor.get_text();
    let (rule, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let rule = rule.parse::<Rule>().unwrap_or(*shell.workbench().world().rule());
    if let Some(mut counts) = rule.counts() {
        *(if is_birth { &mut counts.birth } else { &mut counts.survival }) ^= 1 << count;
        editor.set_text(format!("{}{grid}", Rule::counting(counts, rule.states())).into());
    }
    check(shell);
}

/// Asks for the name and comments of a favourite, or else of the board.
pub fn ask_for_description(shell: &Rc<Shell>, favourite: Option<Arc<Entry>>) {
    let (app, document) = (shell.app(), shell.workbench().document().clone());
    let fields = app.global::<Description>();
    fields.set_is_favourite(favourite.is_some());
    fields.set_name(favourite.as_ref().map_or(&document.name, |entry| &entry.title).into());
    fields.set_author(document.author.into());
    fields.set_comments(favourite.as_ref().map_or(&document.comments, |entry| &entry.notes).into());
    open(shell, DialogKind::Description, move |shell| {
        let (app, favourite) = (shell.app(), favourite.clone());
        let fields = app.global::<Description>();
        let (name, author, comments) =
            (fields.get_name(), fields.get_author(), fields.get_comments());
        answer(SharedString::new(), move |workbench| match favourite {
            Some(entry) => workbench.describe_favourite(&entry, name.into(), comments.into()),
            None => workbench.describe(&name, &author, &comments),
        })
    });
}
