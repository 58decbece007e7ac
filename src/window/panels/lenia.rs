//! Lenia's sliders, and the plots of its kernel and its growth curve.

use crate::window::prelude::*;
use crate::window::ui::{DialRow, Lenia};
use lifeforms_core::rule::lenia::Parameters;
use lifeforms_workbench::Dial;
use slint::VecModel;

/// The side of the square that a plot's path is given in.
const SIDE: f64 = 100.0;
/// How many straight pieces a curve is made of.
const PIECES: u32 = 200;
/// In the order that the panel expects. Any rings come after them.
const DIALS: [Dial; 4] = [Dial::Radius, Dial::Slowness, Dial::Centre, Dial::Width];

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<Lenia>();
    let (rows, shown) = (Rc::new(VecModel::default()), LastShown::new());
    panel.set_dials(rows.clone().into());
    shell.on_change(move |shell| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let panel = app.global::<Lenia>();
        let rule = workbench.board.world().rule();
        panel.set_is_played(rule.lenia().is_some());
        let Some(parameters) = rule.lenia().map(|it| it.parameters()) else { return };
        shown.update(rule.clone(), |_| {
            let rings = Some(parameters.rings.len()).filter(|&rings| rings > 1).unwrap_or(0);
            update_rows(
                &rows,
                (0..DIALS.len() + rings).map(|it| row(dial_at(it), parameters)).collect(),
            );
            panel.set_kernel(path(|x| parameters.kernel_at((2.0 * x - 1.0).abs())));
            panel.set_growth(path(|x| growth_height(parameters, x * last_mean(parameters))));
        });
        let mean = workbench.frame(shell.is_dark()).explained_mean();
        panel.set_has_cell(mean.is_some());
        if let Some(mean) = mean {
            panel.set_cell_x((SIDE * (mean / last_mean(parameters)).min(1.0)) as f32);
            panel.set_cell_y((SIDE * (1.0 - growth_height(parameters, mean))) as f32);
        }
    });
    panel.on_moved(handler!(shell, move |index, stop, is_dragging| {
        let (dial, stop) = (dial_at(index as usize), stop as usize);
        shell.run_now(Command::Tune { dial, stop, is_dragging });
    }));
    panel.on_released(handler!(shell, move || shell.run_now(Command::Release)));
}

fn dial_at(index: usize) -> Dial {
    DIALS.get(index).copied().unwrap_or_else(|| Dial::Ring(index - DIALS.len()))
}

fn row(dial: Dial, parameters: &Parameters) -> DialRow {
    let (id, name, meaning) = match dial {
        Dial::Radius => {
            ("radius".into(), text!("Reach, R"), text!("How far away a cell's neighbours may be"))
        }
        Dial::Slowness => (
            "slowness".into(),
            text!("Slowness, T"),
            text!("How many generations a cell needs to fill or to fade"),
        ),
        Dial::Centre => (
            "centre".into(),
            text!("Centre, M"),
            text!("The average of its neighbours at which a cell grows fastest"),
        ),
        Dial::Width => (
            "width".into(),
            text!("Width, S"),
            text!("How far from that average a cell still grows"),
        ),
        Dial::Ring(ring) => {
            let place = grouped(ring as u64 + 1);
            (
                format!("ring-{ring}"),
                text!("Ring {0}", place.clone()),
                text!("How much ring {0} counts, from the middle out", place),
            )
        }
    };
    DialRow {
        id: slint::format!("lenia-{id}"),
        name,
        meaning,
        value: localised(&lifeforms_core::fraction((dial.value(parameters) * 1e4).round() / 1e4)),
        stop: dial.stop(parameters) as i32,
        last_stop: dial.stops().len() as i32 - 1,
    }
}

/// Where the growth plot ends. That stays put, so that the peak is seen to move, until it would leave.
fn last_mean(parameters: &Parameters) -> f64 {
    (parameters.centre + 3.0 * parameters.width).clamp(0.5, 1.0)
}

/// From 0 to 1.
fn growth_height(parameters: &Parameters, mean: f64) -> f64 {
    (1.0 + parameters.growth_at(mean)) / 2.0
}

/// `height` takes and gives numbers from 0 to 1.
fn path(height: impl Fn(f64) -> f64) -> SharedString {
    let places = (0..=PIECES).map(|piece| f64::from(piece) / f64::from(PIECES));
    let points = places.map(|x| format!("{:.1} {:.1}", SIDE * x, SIDE * (1.0 - height(x))));
    slint::format!("M{}", Vec::from_iter(points).join("L"))
}
