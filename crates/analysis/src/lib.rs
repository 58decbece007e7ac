//! What a world holds, what will become of it, and what it came from.
//!
//! **One analysis says how a world ends.** It runs the world until it repeats as a whole, falls
//! apart into objects that never meet, or proves to be a gun or a puffer. Its answer is an
//! [`Ending`]. [`forecast`], [`identify`], [`reaction`], [`census`] and the fate of each of some
//! [`Soups`] or of each placement in a [`Sweep`] are views of it.
//!
//! **An object is whatever repeats when it is left alone.** A [`survey`] runs a world a short way
//! with a label on every cell, to learn which cells act on each other, and gives each object an
//! [`Identity`]. That needs a rule that is logic on bits. Under any other, whole worlds are compared.
//!
//! **A [`Budget`] counts work and not time,** so an answer is the same on every machine. A function
//! that takes a `Cancel` looks at it often, and gives no answer once it is set.
//!
//! The crate also [`check`]s a student's answer, [`rewind`]s a construction, runs any world backwards
//! ([`find_ancestors`]), and holds the built-in patterns ([`classics`]).
//!
//! ```
//! use lifeforms_analysis::{Budget, Ending, census, identify};
//! use lifeforms_core::Cancel;
//!
//! let read = |rle: &str| lifeforms_format::read(rle.as_bytes()).unwrap().document.world;
//! let cancel = Cancel::never();
//!
//! let ending = identify(&read("bo$2bo$3o!"), Budget::STANDARD, &cancel);
//! let Some(Ending::Repeats(glider)) = ending else { panic!("a glider repeats") };
//! assert_eq!((glider.name, glider.period), (Some("Glider"), 4));
//!
//! let ash = census(&read("b2o$2o$bo!"), Budget::CENSUS, &cancel).unwrap();
//! assert_eq!((ash.objects[0].name, ash.objects[0].count), (Some("Block"), 8));
//! ```

#![warn(missing_docs)]

// From the bottom up, the layers are: run, objects, settle, emitter, outcome, rewind, search.
mod check;
mod difference;
mod emitter;
mod library;
mod objects;
mod outcome;
mod rewind;
mod run;
mod search {
    pub mod parents;
    pub mod periodic;
    mod quick;
    pub mod soups;
    mod square_rule;
    pub mod sweep;
    mod threads;
}
mod settle;

pub use check::{
    Answer, Cause, Check, Inferred, MAX_TEST_BOARD_SIDE, Notation, Place, Question, Setup,
    TEST_BOARD_SIZE, TestBoard, check, check_among, test_board,
};
pub use difference::{
    Changes, Divergence, changes, differences_between, differing_cells, divergence,
};
pub use emitter::Emitter;
pub use library::{Category, Classic, Show, area_covered, classics};
pub use objects::{
    Coverage, Identity, Object, ObjectKind, Survey, Tally, compass, enumerated, listed,
    object_names, survey, title,
};
pub use outcome::Ending;
pub use outcome::census::{Census, census, check_census_rule};
pub use outcome::creature::{Creature, Gait};
pub use outcome::forecast::{Reaction, forecast, reaction};
pub use outcome::identify::{Description, describe, identify, repetition};
pub use outcome::rule_range::rule_range;
pub use outcome::solo::Solo;
pub use outcome::thorough::survey_thoroughly;
pub use rewind::{Rewound, advance, rewind};
pub use run::Budget;
pub use search::parents::{
    Ancestor, DEFAULT_DEPTH, StopReason, Target, find_ancestors, label, lettered,
};
pub use search::periodic::{Delivery, Order, OrderProgress};
pub use search::soups::{
    Findings, Growth, LongLived, Sightings, SoupId, SoupSymmetry, Soups, Species, StoredFindings,
};
pub use search::sweep::{
    DEFAULT_REACH, Fate, MAX_REACH, Objects, Outcome, Placed, Sweep, SweepFilter, SweepFindings,
    SweepOptions,
};

#[cfg(test)]
mod tests;
