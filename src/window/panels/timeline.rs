//! The timeline and its population curve.

use crate::history::{Sample, Timeline};
use crate::window::models::LastShown;
use crate::window::phrases::number;
use crate::window::shell::{Shell, handler};
use crate::window::ui::{self, Words};
use slint::ComponentHandle;
use std::cell::Cell;
use std::rc::Rc;

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<ui::Timeline>();
    let plot = Rc::new(Plot { size: Cell::new([1.0; 2]), curve: LastShown::new() });
    shell.on_change({
        let plot = plot.clone();
        move |shell| {
            show_present(shell);
            plot.show(shell);
        }
    });
    panel.on_resized(handler!(shell, move |width, height| {
        plot.size.set([width.into(), height.into()]);
        plot.show(&shell);
    }));
    panel.on_scrubbed(handler!(shell, move |share| scrub(&shell, share)));
    panel.on_hovered(handler!(shell, move |share| show_reading(&shell, share)));
}

/// Goes to a place on the timeline, from 0 to 1.
pub fn scrub(shell: &Rc<Shell>, share: f32) {
    shell.act_on_board(|board| {
        let generation = Span::of(board.timeline()).generation_at(share);
        board.playback.seek(&board.history, generation);
    });
}

pub fn has_past(timeline: &Timeline) -> bool {
    timeline.last() > timeline.first()
}

fn show_present(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<ui::Timeline>();
    let now = workbench.board.world().generation();
    panel.set_has_past(has_past(workbench.board.timeline()));
    panel.set_present(Span::of(workbench.board.timeline()).share_of(now) as f32);
    panel.set_generation(number(now));
}

/// Shows the figures of the sample that is nearest to the pointer.
fn show_reading(shell: &Shell, share: f32) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let generation = Span::of(workbench.board.timeline()).generation_at(share);
    let samples = workbench.board.timeline().samples();
    if let Some(nearest) = samples.iter().min_by_key(|each| each.generation.abs_diff(generation)) {
        let words = app.global::<Words>();
        let reading = words.invoke_counts(number(nearest.generation), number(nearest.population));
        app.global::<ui::Timeline>().set_reading(reading);
    }
}

/// The generations that the timeline covers.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    first: u64,
    length: u64,
}

impl Span {
    fn of(timeline: &Timeline) -> Self {
        Self { first: timeline.first(), length: timeline.last() - timeline.first() }
    }

    /// How far along a generation lies, from 0 to 1.
    fn share_of(self, generation: u64) -> f64 {
        generation.saturating_sub(self.first) as f64 / self.length.max(1) as f64
    }

    fn generation_at(self, share: f32) -> u64 {
        // A long span loses its last digits as a float.
        if share >= 1.0 {
            return self.first + self.length;
        }
        let offset = (self.length as f64 * f64::from(share)).round() as u64;
        self.first + offset.min(self.length)
    }
}

struct Plot {
    /// In logical pixels.
    size: Cell<[f64; 2]>,
    curve: LastShown<Curve>,
}

impl Plot {
    fn show(&self, shell: &Shell) {
        let workbench = shell.workbench();
        let timeline = workbench.board.timeline();
        let curve = Curve {
            span: Span::of(timeline),
            samples: timeline.samples().to_vec(),
            size: self.size.get(),
        };
        self.curve.update(curve, |curve| {
            shell.app().global::<ui::Timeline>().set_curve(curve.path().into());
        });
    }
}

#[derive(PartialEq)]
struct Curve {
    span: Span,
    samples: Vec<Sample>,
    size: [f64; 2],
}

impl Curve {
    /// The area under the curve as an SVG path, with at most one point for each pixel across.
    fn path(&self) -> String {
        if self.samples.len() < 2 {
            return String::new();
        }
        let [width, height] = self.size;
        let peak_of = |samples: &[Sample]| {
            samples.iter().map(|sample| sample.population).max().unwrap_or(0) as f64
        };
        let peak = peak_of(&self.samples).max(1.0);
        let column = |sample: &Sample| (self.span.share_of(sample.generation) * width).round();
        let mut path = format!("M0 {height}");
        for group in self.samples.chunk_by(|a, b| column(a) == column(b)) {
            let y = height * (1.0 - peak_of(group) / peak);
            path += &format!("L{} {y:.1}", column(&group[0]));
        }
        path + &format!("L{width} {height}Z")
    }
}
