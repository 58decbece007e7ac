//! `lifeforms-cli random`

use crate::arguments::RuleFlags;
use crate::{Failure, arguments, files};
use lifeforms_core::rule::{RandomStart, random_start};
use lifeforms_core::{Pattern, Rect, World, grouped};
use lifeforms_format::{Document, check_memory};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The soup's width and height
    #[arg(long, value_name = "WxH", value_parser = arguments::size)]
    size: (u32, u32),
    /// The chance that a cell is alive, from 0 to 1, or with a percent sign
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = density)]
    density: f64,
    /// The same seed always gives the same soup
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    game: RuleFlags,
    /// The file to write
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let density = number.parse().map(|number: f64| number / whole).ok();
    density.filter(|density| (0.0..=1.0).contains(density)).ok_or("write a chance like 0.3 or 30%")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let area = Rect::centred(arguments.size.0.into(), arguments.size.1.into());
    let (rule, grid) = arguments.game.rule_and_grid()?;
    if !grid.area().encloses(area) {
        return Err(Failure::Usage(format!("a soup of that size does not fit the grid {grid}")));
    }
    files::check_output(&arguments.output)?;
    let bytes = Pattern::bytes_for_random(area, arguments.density);
    check_memory(bytes).map_err(|error| {
        Failure::Input(format!("{error}, which takes {} MB", grouped(bytes as u64 >> 20)))
    })?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(arguments.seed.unwrap_or_else(rand::random));
    let soup = match random_start(&rule) {
        RandomStart::AllStates => Pattern::random_states(area, 0..rule.states(), &mut rng),
        // State 1 is next to nothing there.
        _ if rule.lenia().is_some() => {
            Pattern::random(area, arguments.density, &mut rng).in_state(u8::MAX)
        }
        _ => Pattern::random(area, arguments.density, &mut rng),
    };
    files::write(&arguments.output, &Document::new(World::new(&soup, rule, grid)))
}
