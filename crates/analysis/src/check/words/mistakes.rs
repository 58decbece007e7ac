//! A title for each mistake, and the advice that a teacher would give.

use super::{Lesson, all_of, edges, either, sentences};
use crate::check::program::{
    InPlace, Leak, Mistake, Neighbours, Printing, Scan, Table, TableSlip, Tally, Timing, Update,
};
use lifeforms_core::{Message, Point, Rect, Rule, Symmetry, Worded, World, game_name, message};

pub fn lesson(mistake: &Mistake, start: &World) -> Lesson {
    let (title, advice) = match mistake {
        Mistake::Update(update) => of_update(*update),
        Mistake::Table(table) => of_table(*table, Table::of(start.rule()).unwrap_or_default()),
        Mistake::Game(rule) => of_game(rule, start.rule()),
        Mistake::Neighbours(neighbours) => of_neighbours(*neighbours),
        Mistake::World(topology) => return edges::of_world(*topology),
        Mistake::Edges(used) => return edges::of_edges(*used, start.topology()),
        Mistake::Border(border) => return edges::of_border(*border),
        Mistake::Timing(timing) => of_timing(*timing),
        Mistake::Printing(printing) => of_printing(*printing),
    };
    Lesson { title, advice }
}

fn of_update(update: Update) -> (Message, Message) {
    match update {
        Update::InPlace(InPlace { spares_first_step: true, .. }) => (
            message!("Updates in place after the first step"),
            message!(
                "The first step is right, but after it the cells are updated in place. “old = new” gives one array two names, so copy the cells, swap the two, or make a new array for each step."
            ),
        ),
        Update::InPlace(InPlace { leak: Leak::Births, .. }) => (
            message!("Counts newborn cells too soon"),
            message!(
                "A cell that has just been born is counted by its neighbours in the same step. Count only those that were alive before the step."
            ),
        ),
        Update::InPlace(InPlace { leak: Leak::Deaths, .. }) => (
            message!("Drops dying cells too soon"),
            message!(
                "A cell that is about to die is no longer counted by its neighbours in the same step. Count all those that were alive before the step."
            ),
        ),
        Update::InPlace(InPlace { scan, .. }) => (
            message!("Updates in place"),
            message!(
                "Your program updates the cells in place, {0}, so they count neighbours that have already changed. Write into a second board, and if that is a copy, copy each row too.",
                match scan {
                    Scan::Rows => message!("row by row"),
                    Scan::Columns => message!("column by column"),
                    Scan::Backward => message!("from the last to the first"),
                    Scan::WholeRows => message!("a whole row at a time"),
                }
            ),
        ),
        Update::Fresh | Update::Stale { .. } => (
            message!("Leaves old cells in the new board"),
            message!(
                "Your second board is used again, but in some cases a cell is not written, so it keeps an old value. Give every cell a value in every step, even one that does not change."
            ),
        ),
        Update::TwoPasses { .. } => (
            message!("Applies the rules one after another"),
            message!(
                "Births and deaths happen in separate passes, and the second counts what the first has changed. Decide every cell from the same old board."
            ),
        ),
        Update::SharedRows { .. } => (
            message!("All rows are one list"),
            message!(
                "All the rows of your new board are the same list, as [[0] * width] * height and fill([]) make them. Make a new list for each row."
            ),
        ),
    }
}

fn of_game(used: &Rule, right: &Rule) -> (Message, Message) {
    if let [Some(_), Some(number)] = [used, right].map(|rule| rule.row_rule()?.number()) {
        return (
            message!("Plays {0}", game_name(used)),
            message!(
                "“{0}” gives exactly this answer. In binary, {1} is {2}: its first digit is for three living cells, and its last for three dead ones.",
                game_name(used),
                u32::from(number),
                format!("{number:08b}")
            ),
        );
    }
    match Table::of(used).zip(Table::of(right)) {
        Some((used, right)) => of_table(used, right),
        None => (
            message!("Plays {0}", game_name(used)),
            message!(
                "The game “{0}” gives exactly this answer. {1}",
                game_name(used),
                used.definition().describe()
            ),
        ),
    }
}

fn of_table(used: Table, right: Table) -> (Message, Message) {
    let counts = |test: &dyn Fn(i32) -> bool| {
        either((0..=8).filter(|&n| test(n)).map(|n| (n as u32).message()))
    };
    let only_in = |one: Table, other: Table, alive| {
        counts(&|n| one.lives(alive, n) && !other.lives(alive, n))
    };
    let Some(slip) = TableSlip::between(right, used) else {
        let findings = [
            only_in(used, right, false).map(|it| message!("are also born with {0}", it)),
            only_in(right, used, false).map(|it| message!("are not born with {0}", it)),
            only_in(used, right, true).map(|it| message!("also survive with {0}", it)),
            only_in(right, used, true).map(|it| message!("do not survive with {0}", it)),
        ];
        let findings = all_of(findings.into_iter().flatten());
        let findings = findings.map(|it| message!("Your cells {0} neighbours.", it));
        let remedy = message!(
            "Check each number and comparison against the rule: {0}",
            right.rule().definition().describe()
        );
        let advice = sentences(findings.into_iter().chain([remedy.clone()])).unwrap_or(remedy);
        return (message!("Wrong rule: {0}", used.rule().to_string()), advice);
    };
    match slip {
        TableSlip::NeverDies => (
            message!("Cells never die"),
            message!(
                "Your cells never die. Look for a test that is always true, such as “n == 2 or 3”, or never true, such as “n < 2 and n > 3”, or for == where you meant =."
            ),
        ),
        TableSlip::NeverSurvives => (
            message!("Cells never survive"),
            message!(
                "Your living cells never survive. If the new board starts empty, a survivor has to be written into it too."
            ),
        ),
        TableSlip::NeverBorn => (
            message!("Cells are never born"),
            message!(
                "No cell is ever born. Check that your test for a birth is reached for dead cells, and is not inside the branch for living ones."
            ),
        ),
        TableSlip::AllDie => (
            message!("Everything dies"),
            message!(
                "Every cell comes out dead. Print one cell's count: if it is 0, you may be comparing text with a number, or counting in the new, empty board."
            ),
        ),
        TableSlip::AllLive => (
            message!("Everything lives"),
            message!(
                "Every cell comes out alive. Look for a test that is always true, such as “n == 2 or 3”, or for = where you meant ==."
            ),
        ),
        TableSlip::NeverCrowded => (
            message!("Crowded cells do not die"),
            message!(
                "Your cells never die of having too many neighbours. Check that the test for that is there, and that an earlier one does not catch those cells first."
            ),
        ),
        TableSlip::NeverLonely => (
            message!("Lonely cells do not die"),
            message!(
                "Your cells never die of having too few neighbours. Check that the test for that is there, and that a later one does not undo it."
            ),
        ),
        TableSlip::BornAsSurvives => (
            message!("Dead cells use the survival test"),
            message!(
                "Your cells are also born with {0} neighbours, which should only keep a living cell alive. Test whether the cell is alive, and put brackets round an “or” that follows an “and”.",
                only_in(used, right, false).unwrap_or_else(|| "".message())
            ),
        ),
        TableSlip::BornWithMore => (
            message!("Born with too many neighbours"),
            message!(
                "Your cells are also born with more neighbours than they should be. A birth needs an exact number, so use == and not >=."
            ),
        ),
        TableSlip::BirthAndSurvivalSwapped => (
            message!("Swaps birth and survival"),
            message!(
                "Your dead cells follow the rule for living ones, and the other way round. Check the test of whether a cell is alive."
            ),
        ),
        TableSlip::SubtractsItself => (
            message!("Living cells count one too few"),
            message!(
                "Your living cells need one more neighbour than they should. If you take the cell itself off the count, check that it was ever added."
            ),
        ),
        TableSlip::SubtractsOne => (
            message!("Dead cells count one too few"),
            message!(
                "Your cells need one more neighbour to be born than they should. If you take 1 off the count for the cell itself, do so only when it is alive."
            ),
        ),
        TableSlip::CountsDead => (
            message!("Counts dead neighbours"),
            message!("Your program counts the dead neighbours. Count the living ones."),
        ),
        TableSlip::Inverted => (
            message!("Swaps alive and dead"),
            message!(
                "Each cell comes out dead where it should be alive, and the other way round. Check which value you write, and which mark you print, for each."
            ),
        ),
    }
}

fn of_neighbours(used: Neighbours) -> (Message, Message) {
    let right = Neighbours::right();
    let itself = Point::default();
    let offsets = |test: &dyn Fn(usize, usize) -> bool| -> Vec<Point> {
        Neighbours::NEAR.points().filter(|&it| test(used.weight(it), right.weight(it))).collect()
    };
    let (missed, added) =
        (offsets(&|used, right| used < right), offsets(&|used, right| used > right));
    let named = |offsets: &[Point]| {
        all_of(offsets.iter().filter(|&&it| it != itself).map(|&it| direction(it)))
    };
    let findings = [
        named(&missed).map(|it| message!("never counts what is {0}", it)),
        named(&added).map(|it| message!("counts what is {0} more than once", it)),
        added.contains(&itself).then(|| message!("counts itself")),
        (used.reach() > 1).then(|| message!("counts cells that are two away")),
    ];
    let finding = all_of(findings.into_iter().flatten()).unwrap_or_else(|| "".message());
    let looped = Rect::around(used.offsets().chain([itself]));
    let is_loop = looped
        .is_some_and(|area| [false, true].iter().any(|&it| used == Neighbours::within(area, it)));
    match used.tally {
        Tally::Swapped => (
            message!("Counts around the wrong cell"),
            message!(
                "Each cell gets the count of the cell with its row and column swapped. Pass them to your counting function in the order that it expects."
            ),
        ),
        Tally::SkipsOrigin | Tally::SkipsDiagonal => (
            message!("Skips the wrong cell"),
            message!(
                "Your test for the cell itself looks at the neighbour's own row and column, so it skips some other cell. Compare them with the cell's row and column."
            ),
        ),
        Tally::KeptAlongRow | Tally::KeptThroughout => (
            message!("Does not reset the count"),
            message!(
                "Your count of neighbours runs on from one cell to the next. Set it to 0 inside the inner loop, for each cell."
            ),
        ),
        _ if used == Neighbours::within(Neighbours::NEAR, true) => (
            message!("Counts the cell itself"),
            message!(
                "Each cell counts itself as one of its own neighbours. Skip the offset (0, 0), or take the cell off the total."
            ),
        ),
        _ if used == Neighbours::only(|it| it.x == 0 || it.y == 0) => (
            message!("Misses the diagonals"),
            message!(
                "Only the four cells beside, above and below are counted. The four diagonal ones are neighbours too."
            ),
        ),
        _ if used == Neighbours::only(|it| it.x != 0 && it.y != 0) => (
            message!("Counts only the diagonals"),
            message!(
                "Only the four diagonal cells are counted. Skip an offset only when both of its parts are 0, not when either is."
            ),
        ),
        _ if is_loop => (
            message!("Neighbour loop has the wrong range"),
            message!(
                "Each cell {0}. Both offsets should take the values -1, 0 and 1, which is range(-1, 2) in Python, and <= 1 elsewhere.",
                finding
            ),
        ),
        _ => (
            message!("Counts the wrong neighbours"),
            message!(
                "Each cell {0}. Check that each of the eight offsets comes up exactly once.",
                finding
            ),
        ),
    }
}

/// Where a neighbour lies from a cell.
pub fn direction(offset: Point) -> Message {
    match (offset.x.signum(), offset.y.signum()) {
        (-1, -1) => message!("above left"),
        (0, -1) => message!("above"),
        (1, -1) => message!("above right"),
        (-1, 0) => message!("to the left"),
        (1, 0) => message!("to the right"),
        (-1, _) => message!("below left"),
        (0, _) => message!("below"),
        _ => message!("below right"),
    }
}

fn of_timing(timing: Timing) -> (Message, Message) {
    match timing {
        Timing::Offset(by) if by < 0 => (
            message!("Too few generations"),
            message!(
                "One generation too few gives exactly this answer. The start is generation 0, so check where your loop begins, and that you print after the step."
                    | "{n} generations too few give exactly this answer. The start is generation 0, so check where your loop begins and ends."
                        % by.unsigned_abs()
            ),
        ),
        Timing::Offset(by) => (
            message!("Too many generations"),
            message!(
                "One generation too many gives exactly this answer. The start is generation 0, so look for <= where you meant <."
                    | "{n} generations too many give exactly this answer. The start is generation 0, so check where your loop begins and ends."
                        % by.unsigned_abs()
            ),
        ),
        Timing::Right | Timing::StepsBeforePrinting => (
            message!("Too many generations"),
            message!(
                "Each board is one generation ahead of its number. The start is generation 0, so print it before the first step."
            ),
        ),
        Timing::Doubled => (
            message!("Steps twice each time"),
            message!(
                "Your program takes two steps for each one that it reports. Look for a second call of your step, perhaps where you print."
            ),
        ),
        Timing::Cumulative => (
            message!("Steps too often"),
            message!(
                "For generation n, your program takes n more steps from the last board. Take one step, or begin again from the start."
            ),
        ),
        Timing::Stuck(0) => (
            message!("Never changes the board"),
            message!(
                "The board never changes. Check that your step is called, and that you keep and print the new board and not the old one."
            ),
        ),
        Timing::Stuck(_) => (
            message!("Repeats the first step"),
            message!(
                "Every step begins from the start again. After each step, make the new board the current one."
            ),
        ),
    }
}

fn of_printing(Printing { undo, alternates }: Printing) -> (Message, Message) {
    match undo {
        _ if alternates => (
            message!("Swaps rows and columns"),
            message!(
                "Each step swaps the rows and columns, so every second board is right. Write the new cell with its indices in the order that you read the old one."
            ),
        ),
        Symmetry { transpose: true, negate_x: false, negate_y: false } => (
            message!("Swaps rows and columns"),
            message!(
                "Your board has its rows and columns swapped. Use one order, such as [row][column], wherever you read, write or print a cell."
            ),
        ),
        Symmetry::FLIP_TOP_BOTTOM => (
            message!("Prints upside down"),
            message!("Your board is upside down. Row 0 is at the top, so print it first."),
        ),
        _ => (
            message!("Prints turned or mirrored"),
            message!(
                "Your board is turned or mirrored. Print row 0 first, and each row from column 0."
            ),
        ),
    }
}
