//! The strip under the board: its buttons, and the timeline with a population curve for each board.

use crate::window::prelude::*;
use crate::window::ui::Transport;
use crate::window::ui::{self};
use lifeforms_workbench::Speed;
use lifeforms_workbench::history::{History, Sample};
use slint::{Image, Rgba8Pixel, SharedPixelBuffer, VecModel};
use std::cell::Cell;

pub fn connect(shell: &Rc<Shell>) {
    connect_transport(shell);
    let app = shell.app();
    let panel = app.global::<ui::Timeline>();
    let plot =
        Rc::new(Plot { size: Cell::new([1.0; 2]), curves: LastShown::new(), lines: Rc::default() });
    panel.set_lines(plot.lines.clone().into());
    shell.on_change_throttled({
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
    panel.on_scrubbed(handler!(shell, move |share| {
        let generation = Span::of(&shell.workbench()).generation_at(share);
        shell.run(Command::GoTo(generation));
    }));
    panel.on_hovered(handler!(shell, move |share| show_reading(&shell, share)));
}

fn show_present(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let panel = app.global::<ui::Timeline>();
    let (now, span) = (workbench.generation(), Span::of(&workbench));
    panel.set_has_past(span.length > 0);
    panel.set_present(span.share_of(now) as f32);
    panel.set_generation(number(now));
}

/// Shows the figures of the sample that is nearest to the pointer.
fn show_reading(shell: &Shell, share: f32) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let generation = Span::of(&workbench).generation_at(share);
    let distance = |sample: &&Sample| sample.generation.abs_diff(generation);
    let timelines = workbench.histories().into_iter().map(History::timeline);
    let nearest: Vec<_> =
        timelines.filter_map(|it| it.samples().iter().min_by_key(distance)).collect();
    if let Some(first) = nearest.first() {
        let populations = joined(nearest.iter().map(|sample| number(sample.population)), " / ");
        let reading =
            text!("Generation {0} · Population {1}", grouped(first.generation), *populations);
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
    fn of(workbench: &Workbench) -> Self {
        let (first, last) = workbench.span();
        Self { first, length: last - first }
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
    curves: LastShown<Curves>,
    lines: Rc<VecModel<SharedString>>,
}

impl Plot {
    fn show(&self, shell: &Shell) {
        let workbench = shell.workbench();
        let timelines = workbench.histories().into_iter().map(History::timeline);
        let curves = Curves {
            span: Span::of(&workbench),
            samples: timelines.map(|timeline| timeline.samples().to_vec()).collect(),
            size: self.size.get(),
            scale: shell.app().window().scale_factor().into(),
        };
        self.curves.update(curves, |curves| {
            let (area, lines) = match &curves.samples[..] {
                [only] => (curves.area(only), Vec::new()),
                _ => (Image::default(), curves.lines()),
            };
            shell.app().global::<ui::Timeline>().set_curve(area);
            update_rows(&self.lines, lines);
        });
    }
}

#[derive(PartialEq)]
struct Curves {
    span: Span,
    /// For each board.
    samples: Vec<Vec<Sample>>,
    size: [f64; 2],
    scale: f64,
}

fn peak_of(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.population).max().unwrap_or(0) as f64
}

impl Curves {
    /// The area under one curve. As a path, it would take Slint longer to paint than a small board.
    fn area(&self, samples: &[Sample]) -> Image {
        if samples.len() < 2 {
            return Image::default();
        }
        let [width, height] = self.size.map(|side| (side * self.scale).round().max(1.0));
        let peak = peak_of(samples).max(1.0);
        let mut tops = Vec::with_capacity(width as usize + 1);
        for [x, population] in self.points(samples, width) {
            let top = (height * (1.0 - population / peak)) as f32;
            let previous = tops.last().copied().unwrap_or(top);
            let steps = (x as usize + 1).saturating_sub(tops.len());
            let share = |step: usize| step as f32 / steps as f32;
            tops.extend((1..=steps).map(|step| previous + (top - previous) * share(step)));
        }
        let mut buffer = SharedPixelBuffer::<Rgba8Pixel>::new(width as u32, height as u32);
        for (y, row) in buffer.make_mut_slice().chunks_exact_mut(width as usize).enumerate() {
            for (pixel, top) in row.iter_mut().zip(&tops) {
                pixel.a = (255.0 * (y as f32 + 1.0 - top).clamp(0.0, 1.0)) as u8;
            }
        }
        Image::from_rgba8(buffer)
    }

    /// Every curve on one scale, which is logarithmic: beside Seeds, Life would be a flat line.
    fn lines(&self) -> Vec<SharedString> {
        let populations = || self.samples.iter().flatten().map(|sample| sample.population as f64);
        let bottom = populations().fold(f64::INFINITY, f64::min).ln_1p();
        let range = (populations().fold(0.0, f64::max).ln_1p() - bottom).max(0.1);
        // A margin keeps the lowest line off the track, and the highest in the picture.
        let share = |population: f64| 0.1 + 0.85 * (population.ln_1p() - bottom) / range;
        let curves = self.samples.iter().filter(|samples| samples.len() > 1);
        curves.map(|samples| slint::format!("M{}", self.outline(samples, share))).collect()
    }

    /// A curve as the points of an SVG path. `share` gives a population's height from 0 to 1.
    fn outline(&self, samples: &[Sample], share: impl Fn(f64) -> f64) -> String {
        let [width, height] = self.size;
        let spelt =
            |[x, population]: [f64; 2]| format!("{x} {:.1}", height * (1.0 - share(population)));
        let points: Vec<String> = self.points(samples, width).into_iter().map(spelt).collect();
        points.join("L")
    }

    /// Each column of pixels that has samples, with the greatest of their populations.
    fn points(&self, samples: &[Sample], width: f64) -> Vec<[f64; 2]> {
        let column = |sample: &Sample| (self.span.share_of(sample.generation) * width).round();
        let groups = samples.chunk_by(|a, b| column(a) == column(b));
        groups.map(|group| [column(&group[0]), peak_of(group)]).collect()
    }
}

fn connect_transport(shell: &Rc<Shell>) {
    shell.on_change(|shell| show_transport(shell));
    shell.app().global::<Transport>().on_speed_moved(handler!(shell, move |place| {
        shell.run_now(Command::SetSpeed(Speed::nearest(place.unsigned_abs())));
    }));
}

fn show_transport(shell: &Shell) {
    let (app, workbench) = (shell.app(), shell.workbench());
    let transport = app.global::<Transport>();
    let (first, _) = workbench.span();
    let speed = workbench.pace().speed;
    transport.set_can_reset(workbench.check(&Command::Reset).is_ok());
    transport.set_can_go_back(workbench.generation() > first);
    transport.set_keep_running(workbench.pace().keep_running);
    let step = workbench.pace().step;
    transport.set_step(if step > 1 { phrases::step(step) } else { Default::default() });
    transport.set_speed(speed.place() as i32);
    transport.set_speed_text(phrases::speed(speed));
}
