//! The numbers of a rule, as sliders that may be moved while the board runs.

use crate::board::Drag;
use crate::prelude::*;
use lifeforms_core::rule::lenia::Parameters;

/// One of the numbers in [`Parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named as the fields are")]
pub enum Dial {
    Radius,
    Slowness,
    Centre,
    Width,
    /// The height of a ring, counted from 0 at the middle.
    Ring(usize),
}

impl Dial {
    /// The values that its slider stops at, the least first. They span those of Chan's animals.
    pub fn stops(self) -> Vec<f64> {
        // Dividing whole numbers gives the values that print shortest.
        let run = |first: u32, last: u32, step: usize, parts: f64| {
            (first..=last).step_by(step).map(move |count| f64::from(count) / parts)
        };
        match self {
            Self::Radius => run(4, 60, 1, 1.0).collect(),
            Self::Slowness => run(1, 20, 1, 1.0).chain(run(25, 100, 5, 1.0)).collect(),
            Self::Centre => run(50, 300, 2, 1e3).chain(run(305, 600, 5, 1e3)).collect(),
            Self::Width => run(20, 300, 5, 1e4)
                .chain(run(31, 80, 1, 1e3))
                .chain(run(84, 200, 4, 1e3))
                .collect(),
            Self::Ring(_) => run(0, 12, 1, 12.0).collect(),
        }
    }

    /// Its number in a rule. A ring that the rule lacks has no height.
    pub fn value(self, parameters: &Parameters) -> f64 {
        match self {
            Self::Radius => parameters.radius.into(),
            Self::Slowness => parameters.slowness,
            Self::Centre => parameters.centre,
            Self::Width => parameters.width,
            Self::Ring(ring) => parameters.rings.get(ring).copied().unwrap_or(0.0),
        }
    }

    /// The stop that is nearest to that.
    pub fn stop(self, parameters: &Parameters) -> usize {
        let distances = self.stops().into_iter().map(|stop| (stop - self.value(parameters)).abs());
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(stop, _)| stop)
    }

    /// `None` if there is no such stop or ring.
    fn moved(self, mut parameters: Parameters, stop: usize) -> Option<Parameters> {
        let value = *self.stops().get(stop)?;
        match self {
            Self::Radius => parameters.radius = value as u32,
            Self::Slowness => parameters.slowness = value,
            Self::Centre => parameters.centre = value,
            Self::Width => parameters.width = value,
            Self::Ring(ring) => *parameters.rings.get_mut(ring)? = value,
        }
        Some(parameters)
    }
}

/// Changes one number from this generation on. A run carries on, and a whole drag is one undo step.
pub fn tune(board: &mut Board, dial: Dial, stop: usize, is_dragging: bool) {
    let Some(now) = board.world().rule().lenia().map(|it| it.parameters().clone()) else { return };
    // Taking hold of a slider must not round a number that lies between its stops.
    let Some(moved) = (stop != dial.stop(&now)).then(|| dial.moved(now, stop)).flatten() else {
        return;
    };
    let rule = match moved.rule() {
        Ok(rule) => rule,
        Err(cause) => return board.notices.refuse(message!("Nothing was changed: {0}.", cause)),
    };
    if !matches!(board.editor.drag, Some(Drag::Dial)) {
        board.begin_step();
    }
    board.editor.drag = is_dragging.then_some(Drag::Dial);
    board.notices.clear_passing();
    board.playback.drop_request();
    board.history.reconfigure(&rule, board.world().topology(), false);
}
