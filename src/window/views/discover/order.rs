//! Ordering a ship or an oscillator.

use super::hunt::symmetry_item;
use crate::window::prelude::*;
use crate::window::ui::{DropdownItem, OrderField, Ordering};
use lifeforms_analysis::Order;
use lifeforms_core::{Point, Rule};
use lifeforms_workbench::discover::{Hold, OrderForm, SearchKind};

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Ordering>();
    panel.set_max_period(OrderForm::MAX_PERIOD as i32);
    panel.set_max_side(OrderForm::MAX_SIDE as i32);
    let shown = LastShown::new();
    shell.on_change(move |shell| {
        if super::is_shown(shell, SearchKind::Order) {
            let form = shell.workbench().discover.ordering.form();
            let rule = shell.workbench().discover.rule();
            shown.update((form, rule), |(form, rule)| show_form(shell, form, rule));
            show_status(shell);
        }
    });
    panel.on_edited(handler!(shell, move |field, number: i32| {
        if let Some(form) = edited(&shell, field, number.unsigned_abs()) {
            shell.run_now(Command::SetOrder(form));
        }
    }));
}

fn edited(shell: &Shell, field: OrderField, number: u32) -> Option<OrderForm> {
    let ordering = &shell.workbench().discover.ordering;
    let form = ordering.form();
    let (place, [width, height]) = (number as usize, form.size);
    Some(match field {
        OrderField::Preset => ordering.preset(place)?,
        OrderField::Period => OrderForm { period: number, ..form },
        OrderField::Shift => OrderForm { shift: *form.shifts().get(place)?, ..form },
        OrderField::Width => OrderForm { size: [number, height], ..form },
        OrderField::Height => OrderForm { size: [width, number], ..form },
        OrderField::Symmetry => OrderForm { symmetry: *form.symmetries().get(place)?, ..form },
        OrderField::Hold => OrderForm { hold: *Hold::ALL.get(place)?, ..form },
    })
}

fn item(title: Message) -> DropdownItem {
    DropdownItem { title: localised(&title), ..DropdownItem::default() }
}

fn shift_name(shift: Point, period: u32, rule: &Rule) -> Message {
    let cells = shift.y.unsigned_abs();
    let way = match shift {
        Point { x: 0, y: 0 } => return message!("Not at all"),
        Point { x: 0, .. } => message!("{n} cell up" | "{n} cells up" % cells),
        Point { x, y } if x == -y => message!("{0} diagonally", cells),
        Point { x, .. } => message!("{0} up, {1} right", cells, x.unsigned_abs()),
    };
    message!("{0} · {1}", way, Order::speed(rule, period, shift))
}

fn place_of<T: PartialEq>(choices: &[T], chosen: T) -> i32 {
    choices.iter().position(|choice| *choice == chosen).unwrap_or(0) as i32
}

fn show_form(shell: &Shell, form: &OrderForm, rule: &Rule) {
    let app = shell.app();
    let panel = app.global::<Ordering>();
    let mut presets: Vec<_> = OrderForm::presets().into_iter().map(|(name, _)| name).collect();
    let preset = form.preset().unwrap_or(presets.len());
    presets.extend(form.preset().is_none().then(|| message!("My own order")));
    panel.set_presets(model_of(presets.into_iter().map(item)));
    panel.set_preset(preset as i32);
    let shifts = form.shifts().into_iter().map(|shift| shift_name(shift, form.period, rule));
    panel.set_shifts(model_of(shifts.map(item)));
    panel.set_shift(place_of(&form.shifts(), form.shift));
    panel.set_symmetries(model_of(form.symmetries().into_iter().map(symmetry_item)));
    panel.set_symmetry(place_of(&form.symmetries(), form.symmetry));
    panel.set_holds(model_of(Hold::ALL.map(|hold| item(hold.message()))));
    panel.set_hold(place_of(&Hold::ALL, form.hold));
    panel.set_period(form.period as i32);
    panel.set_columns(form.size[0] as i32);
    panel.set_rows(form.size[1] as i32);
}

fn show_status(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<Ordering>();
    let ordering = &workbench.discover.ordering;
    panel.set_is_searching(ordering.is_searching());
    panel.set_can_find(ordering.can_search());
    let (headline, detail) = match ordering.status() {
        Ok((headline, detail)) => (localised(&headline), detail),
        Err(refusal) => (sentence(&refusal), None),
    };
    panel.set_headline(headline);
    panel.set_detail(detail.map(|detail| localised(&detail)).unwrap_or_default());
}
