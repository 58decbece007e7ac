//! What a periodic object is: its kind, motion, apgcode and name.

use super::cell::{Cell, bounds};
use super::names::name_of;
use super::orbit::Motion;
use super::stepper::Stepper;
use crate::format::apgcode::encode_body;
use crate::geometry::{Point, Symmetry, Topology};
use crate::job::Cancel;
use crate::number::gcd;
use crate::rule::Rule;
use std::sync::LazyLock;

/// The most cells in one phase, cells in all phases, and cells along a side, that get an apgcode.
pub const MOST_CODED_CELLS: usize = 20_000;
const MOST_CODED_IN_ALL: u64 = 4_000_000;
const LONGEST_CODED_SIDE: i64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectKind {
    StillLife,
    Oscillator,
    Spaceship,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: ObjectKind,
    pub period: u64,
    /// How far it moves in one period, as it lies on the board.
    pub displacement: Point,
    /// Empty if the rule has none, or the object is huge or lives only thanks to the grid's edges.
    pub apgcode: String,
    pub name: Option<&'static str>,
}

/// Whether objects under a rule have apgcodes, which know neither orientation nor further states.
pub fn has_apgcodes(rule: Rule) -> bool {
    rule.states() == 2 && rule.bit_logic().is_some() && rule.definition().is_isotropic()
}

impl Identity {
    /// An identity with no apgcode.
    pub(super) fn uncoded(motion: Motion) -> Self {
        let Motion { period, displacement } = motion;
        let kind = match period {
            _ if motion.is_moving() => ObjectKind::Spaceship,
            1 => ObjectKind::StillLife,
            _ => ObjectKind::Oscillator,
        };
        Self { kind, period, displacement, apgcode: String::new(), name: None }
    }

    /// The identity of cells that have this motion, with an apgcode if they keep it in the plane.
    pub(super) fn of(
        stepper: &Stepper,
        cells: &[Cell],
        generation: u64,
        motion: Motion,
        cancel: &Cancel,
    ) -> Self {
        static LIFE: LazyLock<Stepper> =
            LazyLock::new(|| Stepper::new(Rule::life()).expect("Life is logic on bits"));
        let mut identity = Self::uncoded(motion);
        if has_apgcodes(stepper.rule)
            && let Some(body) = canonical_body(stepper, cells, generation, motion, cancel)
        {
            identity.apgcode = match identity.kind {
                ObjectKind::StillLife => format!("xs{}_{body}", cells.len()),
                ObjectKind::Oscillator => format!("xp{}_{body}", motion.period),
                ObjectKind::Spaceship => format!("xq{}_{body}", motion.period),
            };
            // A block is a block in any rule, so long as it behaves there as it does in Life.
            let behaves_alike = |_: &&str| {
                let plane = Topology::INFINITE;
                let mut phase = cells.to_vec();
                (0..motion.period).all(|age| {
                    let in_life = LIFE.step(&phase, plane, 0);
                    phase = stepper.step(&phase, plane, stepper.time_at(generation) + age);
                    phase == in_life
                })
            };
            identity.name = name_of(stepper.rule, &identity.apgcode)
                .or_else(|| name_of(LIFE.rule, &identity.apgcode).filter(behaves_alike));
        }
        identity
    }

    /// A spaceship's speed in lowest terms, such as `c/4`, `2c/5` or `(2,1)c/6`. Otherwise `0`.
    pub fn speed(&self) -> String {
        let (x, y) = (self.displacement.x.unsigned_abs(), self.displacement.y.unsigned_abs());
        let common = gcd(gcd(x, y), self.period);
        let [long, short, period] = [x.max(y), x.min(y), self.period].map(|number| number / common);
        let distance = match long {
            0 => return "0".to_owned(),
            _ if short != 0 && short != long => format!("({long},{short})c"),
            1 => "c".to_owned(),
            _ => format!("{long}c"),
        };
        if period == 1 { distance } else { format!("{distance}/{period}") }
    }
}

/// The shortest and then alphabetically first encoding of any phase in any orientation.
fn canonical_body(
    stepper: &Stepper,
    start: &[Cell],
    generation: u64,
    motion: Motion,
    cancel: &Cancel,
) -> Option<String> {
    if (start.len() as u64).saturating_mul(motion.period) > MOST_CODED_IN_ALL {
        return None;
    }
    let mut cells = start.to_vec();
    let mut best: Option<String> = None;
    let time = stepper.time_at(generation);
    for generation in time..time + motion.period {
        let area = bounds(&cells)?;
        if cells.len() > MOST_CODED_CELLS || area.width.max(area.height) > LONGEST_CODED_SIDE {
            return None;
        }
        // A code is read at generation 0, so under a flashing background only even phases will do.
        for symmetry in Symmetry::ALL.into_iter().filter(|_| stepper.time_at(generation) == 0) {
            cancel.check().ok()?;
            let points: Vec<_> = cells.iter().map(|cell| symmetry.apply(cell.point())).collect();
            let body = encode_body(&points);
            if best.as_ref().is_none_or(|best| (body.len(), &body) < (best.len(), best)) {
                best = Some(body);
            }
        }
        cells = stepper.step(&cells, Topology::INFINITE, generation);
    }
    best.filter(|_| start.iter().map(|cell| cell.moved(motion.displacement)).eq(cells))
}
