//! The timeline and its population curve.

use super::phrases::number;
use super::shell::{Shell, handler};
use super::ui::{self, Words};
use crate::history::Timeline;
use slint::ComponentHandle;
use std::fmt::Write;
use std::rc::Rc;

/// How far along the timeline a generation lies, from 0 to 1.
fn share_of(timeline: &Timeline, generation: u64) -> f64 {
    generation.saturating_sub(timeline.first()) as f64
        / (timeline.last() - timeline.first()).max(1) as f64
}

fn generation_at(timeline: &Timeline, share: f32) -> u64 {
    let span = timeline.last() - timeline.first();
    timeline.first()
        + if share >= 1.0 {
            span
        } else {
            ((span as f64 * f64::from(share)).round() as u64).min(span)
        }
}

pub fn connect(shell: &Rc<Shell>) {
    let app = shell.app();
    let panel = app.global::<ui::Timeline>();
    panel.on_resized(handler!(shell, move |width, height| {
        shell.plot_size.set([width.into(), height.into()]);
        show(&shell);
    }));
    panel.on_scrubbed(handler!(shell, move |share| {
        shell.act(|workbench| workbench.seek(generation_at(workbench.timeline(), share)));
    }));
    panel.on_hovered(handler!(shell, move |share| {
        let (app, workbench) = (shell.app(), shell.workbench());
        let generation = generation_at(workbench.timeline(), share);
        if let Some(sample) =
            workbench.timeline().samples().iter().min_by_key(|s| s.generation.abs_diff(generation))
        {
            let reading = app
                .global::<Words>()
                .invoke_counts(number(sample.generation), number(sample.population));
            app.global::<ui::Timeline>().set_reading(reading);
        }
    }));
}

pub fn show(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let (panel, timeline, now) =
        (app.global::<ui::Timeline>(), workbench.timeline(), workbench.world().generation());
    panel.set_has_past(timeline.last() > timeline.first());
    panel.set_present(share_of(timeline, now) as f32);
    panel.set_generation(number(now));
    panel.set_curve(curve(timeline, shell.plot_size.get()).into());
}

/// The area under the population curve, with at most one point for each pixel across.
fn curve(timeline: &Timeline, [width, height]: [f64; 2]) -> String {
    let samples = timeline.samples();
    if samples.len() < 2 {
        return String::new();
    }
    let peak = samples.iter().map(|sample| sample.population).max().unwrap_or(0).max(1) as f64;
    let column = |generation| (share_of(timeline, generation) * width).round();
    let mut path = format!("M0 {height}");
    for group in samples.chunk_by(|a, b| column(a.generation) == column(b.generation)) {
        let population = group.iter().map(|sample| sample.population).max().unwrap_or(0) as f64;
        let _ = write!(
            path,
            "L{} {:.1}",
            column(group[0].generation),
            height * (1.0 - population / peak)
        );
    }
    path + &format!("L{width} {height}Z")
}
