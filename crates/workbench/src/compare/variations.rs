//! What is set beside a rule of Lenia: the same with slightly other numbers.

use super::{Compare, USUAL_GAMES};
use lifeforms_core::Rule;
use lifeforms_core::rule::lenia::Parameters;

/// What each board's M and S are multiplied by.
const FACTORS: [[f64; 2]; 4] = [[1.0, 1.0], [1.0, 1.25], [1.0, 0.85], [1.1, 1.0]];

impl Compare {
    /// Takes up Play's numbers, or the usual games when it leaves Lenia. Says whether it has.
    pub(super) fn vary_lenia(&mut self, rule: &Rule) -> bool {
        let games = match rule.lenia() {
            Some(lenia) => FACTORS
                .map(|factors| varied(lenia.parameters(), factors).unwrap_or_else(|| rule.clone())),
            None if self.setups.iter().all(|setup| setup.rule.lenia().is_some()) => {
                USUAL_GAMES.map(|game| game.parse().expect("every game's name is tested"))
            }
            None => return false,
        };
        self.set_all_games(&games);
        true
    }
}

fn varied(parameters: &Parameters, factors: [f64; 2]) -> Option<Rule> {
    let times = |number: f64, factor: f64| {
        if factor == 1.0 { number } else { (number * factor * 1e4).round() / 1e4 }
    };
    let (centre, width) =
        (times(parameters.centre, factors[0]), times(parameters.width, factors[1]));
    Parameters { centre, width, ..parameters.clone() }.rule().ok()
}
