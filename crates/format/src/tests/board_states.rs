//! Boards that say which cells live, or which state each has.

use super::boards::{assert_all_refused, assert_all_show};
use super::*;
use lifeforms_core::Rule;

/// A glider and two dead cells, each written in a form in which X, Y and V are replaced.
fn listed(form: &str, [dead, live]: [&str; 2], separator: &str) -> String {
    let cells = [(0, 0), (1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (11, 1)].map(|(x, y)| {
        let value = if glider().state(Point::new(x, y)) == 1 { live } else { dead };
        form.replace('X', &x.to_string()).replace('Y', &y.to_string()).replace('V', value)
    });
    cells.join(separator)
}

fn table(name: &str, values: [&str; 2]) -> String {
    format!("x,y,{name}\n{}", listed("X,Y,V", values, "\n"))
}

#[test]
fn a_column_says_which_cells_live_in_any_spelling() {
    for name in ["alive", "is_alive", "isAlive", "isalive", "Alive (Y/N)", "Cell State", "lebendig"]
    {
        for values in [
            ["0", "1"],
            ["N", "Y"],
            ["F", "T"],
            ["False", "True"],
            ["", "x"],
            [".", "#"],
            ["dead", "alive"],
            ["nein", "ja"],
            ["0.0", "1.0"],
            ["-1", "1"],
            ["0", "255"],
            ["b", "o"],
            ["State.DEAD", "State.ALIVE"],
        ] {
            assert_eq!(cells(table(name, values)), glider(), "{name} {values:?}");
        }
    }
    assert_eq!(cells(table("is_dead", ["yes", "no"])), glider());
    assert_eq!(cells(table("anything", ["dead", "alive"])), glider());
    assert_eq!(cells(format!("i,x,y,alive\n{}", listed("X,X,Y,V", ["0", "1"], "\n"))), glider());
    assert_refused(table("alive", ["N", "Y"]) + "\n5,5,maybe", "line 9: expected alive, dead");
    assert_refused(table("alive", ["N", "Y"]) + "\n5,5,", "line 9: expected alive, dead");
    assert_refused(table("alive", ["O", "X"]), "whether \"O\" is alive or \"X\" is alive");
}

#[test]
fn a_value_beside_a_pair_says_whether_it_lives() {
    for (form, values) in [
        (r#"{"x": X, "y": Y, "isAlive": V}"#, ["false", "true"]),
        (r#"{"x": X, "y": Y V}"#, [r#", "dead": true"#, ""]),
        (r#"{"alive": V, "pos": [X, Y]}"#, ["false", "true"]),
        (r#"{"position": {"x": X, "y": Y}, "state": "V"}"#, ["dead", "alive"]),
        ("Cell { x: X, y: Y, state: State::V }", ["Dead", "Alive"]),
        ("Cell(X, Y, alive=V)", ["False", "True"]),
        ("(X, Y): V", ["0", "1"]),
        (r#""X,Y": V"#, ["0", "1"]),
        ("((X, Y), V)", ["0", "1"]),
        ("(X, Y, V)", ["False", "True"]),
        ("[X, Y, V]", ["0", "1"]),
    ] {
        let text = format!("[{}]", listed(form, values, ", "));
        assert_eq!(cells(&text), glider(), "{text}");
    }
    for form in ["X Y V", "V (X, Y)", "X,Y (V)", "Cell at X,Y is V", "x=X y=Y state=V"] {
        assert_eq!(cells(listed(form, ["dead", "alive"], "\n")), glider(), "{form}");
    }
    for form in ["X,Y: V", "X,Y,V"] {
        assert_eq!(cells(listed(form, ["0", "1"], "\n")), glider(), "{form}");
    }
    let both = r#"{"dead": [[0,0],[5,5]], "alive": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#;
    assert_all_show(GLIDER, &[both]);
}

#[test]
fn a_remark_that_gives_a_state_is_used_or_reported() {
    for (form, values) in [("X Y V", ["# dead", ""]), ("X,Y // V", ["off", "on"])] {
        assert_eq!(cells(listed(form, values, "\n")), glider(), "{form}");
    }
    for (form, dead) in [("X Y V", "# not alive"), ("X Y V", "# state=0"), ("(X, Y), V", "# dead")]
    {
        cells_despite("may give a cell's state", &listed(form, [dead, ""], "\n"));
    }
}

#[test]
fn an_unknown_column_that_varies_is_a_question() {
    let text = table("seen", ["0", "1"]);
    assert_refused(&text, "those with \"0\" in the column \"seen\" are dead; name that column");
    let [all, some] = both_ways(&text).map(|world| world.pattern().clone());
    assert_eq!((all.population(), some), (7, glider()));

    assert_refused(table("live_neighbours_next", ["red", "blue"]), "unclear");
    assert_eq!(cells(table("z", ["0", "0"])).population(), 7);
    let with_age = format!("x,y,alive,age\n{}", listed("X,Y,V,X", ["0", "1"], "\n"));
    assert_eq!(cells_despite("the column \"age\" was skipped", &with_age), glider());
}

#[test]
fn a_spreadsheets_letters_name_no_axes() {
    let rows = ["0,1,0", "0,0,1", "1,1,1"].map(|row| row.to_owned() + &",0".repeat(7));
    assert_eq!(cells(format!("A,B,C,D,E,F,G,H,I,J\n{}", rows.join("\n"))), glider());
}

#[track_caller]
fn assert_is_circuit(reading: Reading, body: &str, text: &str) {
    let wanted = document(format!("x = 0, y = 0, rule = WireWorld\n{body}")).world;
    let world = reading.document.world;
    assert_eq!(world.rule(), wanted.rule(), "{text}");
    assert_eq!(world.pattern().centred(), wanted.pattern().centred(), "{text}");
}

fn under(game: &str, text: &str) -> Reading {
    let options = ReadOptions::default().knowing(&game.parse::<Rule>().unwrap());
    options.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}, in {text:?}"))
}

#[test]
fn wireworld_opens_as_people_write_it() {
    for text in [
        " tH.\n.   ..\n ...",
        " ~@#\n#   ##\n ###",
        "6 3\n ~@#  \n#   ##\n ###  ",
        "A clock\n\n.TH#..\n#...##\n.###..",
        "_ t H . _ _\n. _ _ _ . .\n_ . . . _ _",
        "EthCEE\nCEEECC\nECCCEE",
        ",t,H,w,,\nw,,,,w,w\n,w,w,w,,",
        "[\" tH.\", \".   ..\", \" ...\"]",
        "3 6\n0 2 1 3 0 0\n3 0 0 0 3 3\n0 3 3 3 0 0",
        "021300\n300033\n033300",
        "[[0,2,1,3,0,0],[3,0,0,0,3,3],[0,3,3,3,0,0]]",
        "Rule: WireWorld\n0 3 2 1 0 0\n1 0 0 0 1 1\n0 1 1 1 0 0\n0 0 0 0 0 0",
        "x,y,state\n1,0,2\n2,0,1\n3,0,3\n0,1,3\n4,1,3\n5,1,3\n1,2,3\n2,2,3\n3,2,3\n9,9,0",
        "1 0 tail\n2 0 head\n3 0 wire\n0 1 wire\n4 1 wire\n5 1 wire\n1 2 wire\n2 2 wire\n3 2 wire",
    ] {
        assert_is_circuit(reading(text), ".BAC$C3.2C$.3C!", text);
    }
    for (text, body) in [
        (" ###\n ~~~\n @@@\n  #", "3C$3B$3A$.C!"),
        ("7 3   #\n      ~\n   ###@", "3.C$3.B$3CA!"),
        ("tH....", "BA4C!"),
        (" ###\n#   H\n ###", ".3C$C3.A$.3C!"),
    ] {
        assert_is_circuit(reading(text), body, text);
    }
    assert_refused(" tH.\n.   .\n ..?", "line 3");
    assert_all_refused("not a pattern", &["tooth", "That. Hot. Etc."]);
}

#[test]
fn under_wireworld_one_mark_is_wire() {
    for text in [" ##\n#  #", " ..\n.  .", "0110\n1001", "!\n.OO\nO..O", "1 0\n2 0\n0 1\n3 1"] {
        assert_is_circuit(under("WireWorld", text), ".2C$C2.C!", text);
        assert_is_circuit(reading(format!("!Rule: WireWorld\n{text}")), ".2C$C2.C!", text);
    }
    assert_is_circuit(under("WireWorld", "P1 4 2 0 1 1 0 1 0 0 1"), ".2C$C2.C!", "PBM");
    assert_eq!(*under("WireWorld", "Rule: Life\n010\n001\n111").document.world.pattern(), glider());
}

#[test]
fn digits_are_the_states_of_the_game() {
    let wanted = cells("x = 3, y = 2, rule = /2/3\n.AB$B.A!");
    for text in ["012\n201", "x,y,state\n1,0,1\n2,0,2\n0,1,2\n2,1,1"] {
        assert_eq!(*under("/2/3", text).document.world.pattern(), wanted, "{text}");
        assert_eq!(cells(format!("Rule: /2/3\n{text}")), wanted, "{text}");
        assert_refused(text, "states up to 2, but no game is named");
        assert_refused(format!("Rule: Life\n{text}"), "the rule's states end at 1");
    }
    assert_eq!(under("/2/3", "020\n202").document.world.pattern().state(Point::new(1, 0)), 2);
}
