//! Where the gallery's cards lie. Small groups share a row, so that none is nearly empty.

pub const COLUMNS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: usize,
    pub column: usize,
    /// How many columns its group takes in the group's first row.
    pub span: usize,
}

/// A place for each card, given whether each begins a group. The first always does.
pub fn places(begins_group: impl Iterator<Item = bool>) -> Vec<Place> {
    let begins_group = Vec::from_iter(begins_group);
    let mut places = Vec::new();
    let mut next = 0_usize;
    for group in begins_group.chunk_by(|_, begins| !begins) {
        if next % COLUMNS + group.len() > COLUMNS {
            next = next.next_multiple_of(COLUMNS);
        }
        let span = group.len().min(COLUMNS);
        for slot in next..next + group.len() {
            places.push(Place { row: slot / COLUMNS, column: slot % COLUMNS, span });
        }
        next += group.len();
    }
    places
}

/// The card of a row that is nearest to another card, or that one itself if there is no such row.
pub fn nearest_in_row(places: &[Place], from: usize, row: usize) -> usize {
    let in_row = (0..places.len()).filter(|&index| places[index].row == row);
    in_row.min_by_key(|&index| places[index].column.abs_diff(places[from].column)).unwrap_or(from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_shares_a_row_only_if_all_of_it_fits() {
        let places = places("#...#.#..#......#".chars().map(|card| card == '#'));
        let firsts = [0, 4, 6, 9, 16].map(|index| (places[index].row, places[index].column));
        assert_eq!(firsts, [(0, 0), (1, 0), (1, 2), (2, 0), (3, 2)]);
        assert_eq!([0, 1, 2, 9].map(|row| nearest_in_row(&places, 8, row)), [3, 8, 13, 8]);
    }
}
