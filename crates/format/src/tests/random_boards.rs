//! A random board reads back the same in every style that it can be written in.

use super::*;
use lifeforms_core::testing::rng;
use lifeforms_core::{Rule, Topology};
use proptest::prelude::*;
use proptest::sample::select;
use rand::RngExt;

#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: Vec<Vec<bool>>,
}

impl Grid {
    pub fn frame(&self) -> Rect {
        Rect::new(0, 0, self.rows[0].len() as i64, self.rows.len() as i64)
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.frame().points().filter(|point| self.rows[point.y as usize][point.x as usize])
    }

    pub fn pattern(&self) -> Pattern {
        self.points().collect()
    }

    fn lines(&self, [dead, live]: [&str; 2], separator: &str) -> Vec<String> {
        let line = |row: &Vec<bool>| {
            let marks: Vec<_> =
                row.iter().map(|&is_live| if is_live { live } else { dead }).collect();
            marks.join(separator)
        };
        self.rows.iter().map(line).collect()
    }
}

/// Random cells around a glider, without which some boards would say too little to be read.
pub fn any_grid() -> impl Strategy<Value = Grid> {
    (4..24usize, 4..14usize, 0.0..0.45, any::<u64>()).prop_map(|(width, height, density, seed)| {
        let mut rng = rng(seed);
        let mut rows: Vec<Vec<bool>> =
            (0..height).map(|_| (0..width).map(|_| rng.random_bool(density)).collect()).collect();
        let corner = Point::new(
            rng.random_range(0..width as i64 - 2),
            rng.random_range(0..height as i64 - 2),
        );
        for point in Rect::square(Point::default(), 3).points() {
            let Point { x, y } = corner + point;
            rows[y as usize][x as usize] = glider().state(point) == 1;
        }
        Grid { rows }
    })
}

const SYMBOLS: [[&str; 2]; 12] = [
    ["0", "1"],
    [".", "#"],
    [".", "O"],
    [".", "*"],
    ["-", "X"],
    ["_", "0"],
    [".", "+"],
    ["-", "o"],
    ["0", "x"],
    ["□", "■"],
    ["⬜", "🟥"],
    ["·", "@"],
];

/// Bits of every style, with `¦` between them.
const PIECES: &str = "\n¦\n¦\n¦\r¦ ¦ ¦\t¦,¦,¦;¦|¦0¦0¦1¦1¦2¦20¦-1¦99999999999999999999¦.¦.¦#¦o¦X¦*¦-¦██¦⬜¦é¦\u{fe0f}¦\
    [¦]¦[]¦[X]¦(¦)¦{¦}¦\"¦'¦\"\"\"¦\\¦\\n¦/*¦:¦=¦x¦y¦x,y,gen¦3x3¦size ¦Gen 1¦alive¦1.0e+0¦+---+¦<br>¦&#1;¦!¦```";

/// The marks, and what goes between them.
fn any_row_style() -> impl Strategy<Value = ([&'static str; 2], &'static str)> {
    let delimiters = || select(vec![",", ";", "\t", ", "]);
    let words = vec![["FALSE", "TRUE"], ["dead", "alive"], ["0.0", "1.0"]];
    let lone_marks = || select(vec!["X", "1", "#", "*", "o", "█"]);
    prop_oneof![
        3 => (select(&SYMBOLS[..]), select(vec!["", " ", "  "])),
        2 => (select(&SYMBOLS[..]), delimiters()),
        1 => (select(words), delimiters()),
        1 => (Just(["\"0\"", "\"1\""]), select(vec![",", ";"])),
        1 => (lone_marks().prop_map(|mark| ["", mark]), delimiters()),
        1 => (lone_marks().prop_map(|mark| [" ", mark]), Just("")),
    ]
}

/// `W`, `H` and `N` stand for the width, the height and the population.
fn any_heading() -> impl Strategy<Value = &'static str> {
    select(vec!["", "My board\n", "Generation 1:\n", "W H\n", "H\nW\n", "Test\nWxH\n\n", "H,W\n"])
}

fn filled_in(heading: &str, grid: &Grid) -> String {
    let Rect { width, height, .. } = grid.frame();
    (heading.replace('W', &width.to_string()).replace('H', &height.to_string()))
        .replace('N', &grid.points().count().to_string())
}

fn any_line_break() -> impl Strategy<Value = &'static str> {
    select(vec!["\n", "\r\n", "\r"])
}

/// A board in any style, and its line and field separators.
fn any_text() -> impl Strategy<Value = (Grid, String, &'static str)> {
    let picture = (any_grid(), any_row_style(), any_heading(), 0..4).prop_map(
        |(grid, (marks, separator), heading, surround)| {
            let mut lines = grid.lines(marks, separator);
            let width = lines[0].chars().count();
            if surround == 0 && separator.is_empty() {
                lines = lines.iter().map(|line| format!("%{line}%")).collect();
                lines.insert(0, "%".repeat(width + 2));
                lines.push("%".repeat(width + 2));
            }
            let text = filled_in(heading, &grid) + &lines.join("\n");
            (grid, text, separator)
        },
    );
    let list_forms = select(vec![
        ("", "X Y", "", " "),
        ("N\n", "X,Y", "", ","),
        ("x;y\n", "X;Y", "", ";"),
        ("x,y,alive\n", "X,Y,yes", "X,Y,no", ","),
        ("row\tcol\tstate\n", "Y\tX\t1", "Y\tX\t0", "\t"),
        ("", "X Y alive", "X Y dead", " "),
        ("cells = [\n", "(X, Y),", "", ""),
        ("cells = {\n", "(X, Y): 1,", "(X, Y): 0,", ""),
        ("[\n", r#"{"x": X, "y": Y, "on": true},"#, r#"{"x": X, "y": Y, "on": false},"#, ""),
    ]);
    let list = (any_grid(), list_forms).prop_map(|(grid, (heading, live, dead, separator))| {
        let mut text = filled_in(heading, &grid);
        for Point { x, y } in grid.frame().points() {
            let form = if grid.rows[y as usize][x as usize] { live } else { dead };
            if !form.is_empty() {
                text += &(form.replace('X', &x.to_string()).replace('Y', &y.to_string()) + "\n");
            }
        }
        text += if heading.contains(['[', '{']) { "]" } else { "" };
        (grid, text, separator)
    });
    let code_forms = select(vec![(["0", "1"], ", ", "[R],"), ([".", "O"], "", "\"R\",")]);
    let code = (any_grid(), code_forms).prop_map(|(grid, (marks, separator, row))| {
        let rows = grid.lines(marks, separator).into_iter().map(|line| row.replace('R', &line));
        let text = format!("board = [\n{}\n]", Vec::from_iter(rows).join("\n"));
        (grid, text, separator)
    });
    prop_oneof![4 => picture, 3 => list, 1 => code]
}

#[derive(Clone, Debug)]
enum Stray {
    Line(&'static str),
    /// With its name, and the two values that it takes by turns.
    Column([&'static str; 3]),
    InsertedMark(char),
    ReplacedMark(char),
}

fn any_stray() -> impl Strategy<Value = Stray> {
    let lines =
        ["hello there", "?", "7", "# note", "=====", "3 4 5", "Total: 12", "\x1b[0mok", "q q"];
    let columns = [["age", "0", "7"], ["kind", "red", "blue"], ["ok", "?", "?"], ["z", "5", "9"]];
    let marks = || select(vec!['?', 'q', 'Z', '&', 'é', '^']);
    prop_oneof![
        select(lines.to_vec()).prop_map(Stray::Line),
        select(columns.to_vec()).prop_map(Stray::Column),
        marks().prop_map(Stray::InsertedMark),
        marks().prop_map(Stray::ReplacedMark),
    ]
}

fn with_stray(text: &str, separator: &str, stray: &Stray, seed: u64) -> String {
    let mut rng = rng(seed);
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    // Lines at the ends are the easiest to lose.
    let last = lines.len() - 1;
    let place = [0, 1, last, rng.random_range(0..=last)][rng.random_range(0..4)];
    match *stray {
        Stray::Line(line) => lines.insert(place + rng.random_range(0..2), line.to_owned()),
        Stray::Column([name, values @ ..]) => {
            for (number, line) in lines.iter_mut().enumerate() {
                let is_header = number == 0 && line.starts_with(['x', 'r']);
                *line +=
                    &format!("{separator}{}", if is_header { name } else { values[number % 2] });
            }
        }
        Stray::InsertedMark(mark) | Stray::ReplacedMark(mark) => {
            let mut symbols: Vec<char> = lines[place].chars().collect();
            let at = rng.random_range(0..=symbols.len().saturating_sub(1));
            let replaced = usize::from(matches!(stray, Stray::ReplacedMark(_)));
            symbols.splice(at..(at + replaced).min(symbols.len()), [mark]);
            lines[place] = String::from_iter(symbols);
        }
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn with_a_stray_line_column_or_mark_it_is_right_or_says_why_not(
        (grid, text, separator) in any_text(),
        stray in any_stray(),
        seed: u64,
    ) {
        let clean = reading(&text);
        prop_assert_eq!(clean.document.world.pattern(), &grid.pattern(), "{}", text);
        let text = with_stray(&text, separator, &stray, seed);
        if let Ok(Reading { document, warnings, .. }) = read(text.as_bytes()) {
            let is_right = document.world.pattern().centred() == grid.pattern().centred();
            let says_why = warnings.iter().any(|warning| !clean.warnings.contains(warning));
            prop_assert!(is_right || says_why, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn as_a_picture_or_a_table(
        grid in any_grid(),
        (marks, separator) in any_row_style(),
        heading in any_heading(),
        line_break in any_line_break(),
    ) {
        let text = filled_in(heading, &grid) + &grid.lines(marks, separator).join("\n");
        let reading = reading(text.replace('\n', line_break));
        prop_assert_eq!(reading.document.world.pattern().clone(), grid.pattern().clone(), "{}", text);
        prop_assert_eq!(reading.frame, Some(grid.frame()), "{}", text);
    }

    #[test]
    fn spaced_out_with_nothing_for_dead(grid in any_grid(), mark in select(vec!["o", "X", "#"])) {
        let lines = grid.lines([" ", mark], " ");
        let text = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(reading(&text).document.world.pattern().centred(), grid.pattern().centred());
    }

    #[test]
    fn as_a_list(
        grid in any_grid(),
        form in select(vec!["X Y", "X,Y", "X;Y", "X\tY", "X, Y", "X:Y", "(X, Y)", "[X,Y],"]),
        heading in select(vec!["", "My board\n", "x,y\n", "N\n", "W H\nN\n", "H\nW\n", "W x H\n"]),
        line_break in any_line_break(),
    ) {
        let pair = |Point { x, y }| form.replace('X', &x.to_string()).replace('Y', &y.to_string());
        let text = filled_in(heading, &grid) + &grid.points().map(pair).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(cells(text.replace('\n', line_break)), grid.pattern(), "{}", text);
    }

    #[test]
    fn as_source_code(
        grid in any_grid(),
        (marks, separator, row) in select(vec![
            (["0", "1"], ", ", "[R]"),
            (["0", "1"], ",\n", "[\nR\n]"),
            (["False", "True"], ", ", "(R)"),
            (["false", "true"], ",", "{R}"),
            (["'.'", "'#'"], ", ", "[R]"),
            ([".", "O"], "", "\"R\""),
            ([" ", "#"], "", "'R'"),
        ]),
        between in select(vec![",", ",\n  "]),
        whole in select(vec!["[R]", "board = [\n  R,\n]\n", "{\"name\": \"a\", \"rows\": [R]}"]),
    ) {
        let rows: Vec<_> = grid.lines(marks, separator).iter().map(|line| row.replace('R', line)).collect();
        let text = whole.replace('R', &rows.join(between));
        let reading = reading(&text);
        prop_assert_eq!(reading.document.world.pattern().clone(), grid.pattern().clone(), "{}", text);
        prop_assert_eq!(reading.frame, Some(grid.frame()), "{}", text);
    }

    #[test]
    fn any_jumble_of_styles_is_read_or_refused_with_a_cause(
        pieces in proptest::collection::vec(select(PIECES.split('¦').collect::<Vec<_>>()), 0..24),
        rows in 1..5usize,
    ) {
        let text = pieces.concat();
        for text in [format!("{text}\n").repeat(rows), format!("0,1,0\n1,1,0\n{text}"), format!("{text}\n1 2\n2 2\n3 2"), text] {
            match read(text.as_bytes()) {
                Ok(reading) => prop_assert_eq!(&document(written(&reading.document, Format::Rle)), &reading.document),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
    }

    #[test]
    fn csv_holds_any_bounded_world_whole(width in 1..7u32, height in 1..7u32, density in 0.0..1.0, seed: u64) {
        let grid = Topology::sized(width, height, false);
        let world = World::new(&Pattern::random(grid.area(), density, &mut rng(seed)), Rule::life(), grid);
        let text = written(&Document::new(world.clone()), Format::Csv);
        let reading = reading(&text);
        prop_assert_eq!(&reading.warnings, &[], "{}", text);
        prop_assert_eq!(reading.frame, Some(Rect::new(0, 0, width.into(), height.into())), "{}", text);
        prop_assert_eq!(reading.pattern_in(grid), world.pattern().clone(), "{}", text);
    }
}

#[test]
fn csv_refuses_a_world_that_it_cannot_hold_whole() {
    for (grid, words) in [("", "infinite"), ("T0,5", "infinite"), ("T60000,60000", "512 MiB")] {
        let document = Document::new(world(GLIDER, "Life", grid));
        let message = write(&document, Format::Csv, std::io::sink()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
