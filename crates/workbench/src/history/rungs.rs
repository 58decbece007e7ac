//! Where to leave checkpoints on the way to a generation, for someone who is stepping back.
//!
//! A rule only runs forward, so each step back is a replay from a checkpoint. After a long leap the
//! nearest may be the start. The first replay therefore leaves a ladder below its target, with
//! rungs that are close together at the top. Later replays start from those, and add their own.

/// How many steps back each rung lies. No step in the first 128 replays more than 16.
const STEPS_BACK: [u64; 12] = [1, 2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128];
/// Below those, rungs lie at multiples of these powers of two, where HashLife stops for nothing.
const POWERS: [u32; 6] = [10, 14, 18, 22, 26, 30];

/// The generations between `from` and `target` that are worth keeping, in ascending order.
pub fn rungs_below(target: u64, step: u64, from: u64) -> Vec<u64> {
    let near = STEPS_BACK.map(|steps| target.saturating_sub(step.saturating_mul(steps)));
    let lowest = near[near.len() - 1];
    let far = POWERS.map(|power| lowest >> power << power);
    let mut rungs: Vec<u64> = near.into_iter().chain(far).filter(|&rung| rung > from).collect();
    rungs.sort_unstable();
    rungs.dedup();
    rungs
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn after_the_first_step_back_a_hundred_more_replay_little() {
        for step in [1, 30, 1024] {
            let mut checkpoints = BTreeSet::from([0]);
            for steps in 1..=101 {
                let target = (1 << 30) - steps * step;
                let from = *checkpoints.range(..=target).next_back().unwrap();
                assert!(steps == 1 || target - from < 16 * step);
                checkpoints.extend(rungs_below(target, step, from));
            }
        }
    }
}
