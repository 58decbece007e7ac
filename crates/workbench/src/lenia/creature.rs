//! The creature that is likeliest to live in a rule.
//!
//! Almost nothing else does: in Orbium's rule, about one smooth blob in a thousand. So the brush
//! and Random both begin from one of the Library's animals.

use super::Resampling;
use lifeforms_analysis::classics;
use lifeforms_core::rule::lenia::Parameters;
use lifeforms_core::{MAX_SIDE, Pattern, Topology, World};

pub struct Creature {
    /// About the origin, as the Library has them.
    pub cells: Pattern,
    /// How much larger it must be, to suit the rule's radius.
    pub scale: f64,
}

impl Creature {
    pub fn suiting(wanted: &Parameters) -> Self {
        let animals =
            classics().iter().filter_map(|it| Some((it, it.rule().lenia()?.parameters())));
        let nearest =
            animals.min_by(|a, b| distance(a.1, wanted).total_cmp(&distance(b.1, wanted)));
        let (animal, own) = nearest.expect("the Library has animals");
        let scale = f64::from(wanted.radius) / f64::from(own.radius);
        Self { cells: animal.document().world.centred_cells(), scale }
    }

    /// How far it reaches from its middle, in the rule's cells.
    pub fn radius(&self) -> i64 {
        let side = self.cells.bounds().map_or(1, |bounds| bounds.width.max(bounds.height));
        (side as f64 * self.scale / 2.0).ceil() as i64
    }

    pub fn turned(&self, degrees: f64) -> Pattern {
        Resampling { scale: self.scale, ..Resampling::turning(degrees) }.apply(&self.cells)
    }
}

/// An animal in a round world that is roomy enough for it to swim in, and never meet itself.
pub fn in_pond(animal: &World) -> World {
    let reach = animal.rule().lenia().map_or(0, |lenia| lenia.parameters().radius);
    let length = animal.pattern().bounds().map_or(0, |bounds| bounds.width.max(bounds.height));
    let needed = (length as u64 * 3 / 2 + 2 * u64::from(reach)).next_multiple_of(20);
    match u32::try_from(needed.max(Topology::CLASSIC.size().0.into())) {
        Ok(side @ ..=MAX_SIDE) => {
            let pond = Topology::sized(side, side, true);
            World::new(&animal.centred_cells(), animal.rule().clone(), pond)
        }
        _ => animal.clone(),
    }
}

/// How unlike two rules are. Their radii count for least, since cells can be scaled.
fn distance(a: &Parameters, b: &Parameters) -> f64 {
    let kernels: f64 = (0..20)
        .map(|step| f64::from(step) / 20.0)
        .map(|r| (a.kernel_at(r) - b.kernel_at(r)).abs())
        .sum();
    let ratio = |a: f64, b: f64| (a - b).abs() / (a + b);
    kernels
        + 20.0 * ratio(a.centre, b.centre)
        + 10.0 * ratio(a.width, b.width)
        + ratio(a.slowness, b.slowness)
        + ratio(a.radius.into(), b.radius.into()) / 10.0
}
