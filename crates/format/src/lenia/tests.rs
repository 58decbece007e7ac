use crate::{Contents, Format, ReadOptions, read, write};
use lifeforms_core::testing::cells_of;

const PARAMS: &str =
    r#""params": {"R": 18, "T": 10, "b": "1,2/3", "m": 0.26, "s": 0.036, "kn": 1, "gn": 1}"#;
const RULE: &str = "Lenia,R18,T10,M0.26,S0.036,B1,2/3";

fn animal(name: &str, cells: &str) -> String {
    format!(
        r#"{{"code": "{}1", "name": "{name}", "cname": "球虫", {PARAMS}, "cells": {cells}}}"#,
        &name[..1]
    )
}

fn blob(name: &str) -> String {
    animal(name, r#"".yO$qCE!""#)
}

#[test]
fn an_animal_opens_however_it_was_copied() {
    let whole = blob("Blobium");
    let expected =
        read(format!("x = 2, y = 2, rule = {RULE}\n.yO$qCE!").as_bytes()).unwrap().document.world;
    for text in [
        whole.clone(),
        format!("\t\t{whole},\r\n"),
        format!("[{{\"code\": \">1\", \"name\": \"class: Exokernel\"}},\n{whole}]"),
        format!("Here's mine:\n```json\n{whole}\n```\nEnjoy!"),
        format!("blob = {}", whole.replace('"', "'")),
        whole.replace(", ", ",\n  ").replace("\"cells\": ", "cells:\n"),
        whole[1..].to_owned(),
        whole[..whole.len() - 1].to_owned(),
        whole.replace("\"T\": 10", "\"dt\": 0.1").replace(", \"kn\": 1, \"gn\": 1", ""),
        animal("Blobium", "[\".y\",\n \"O$qCE!\"]"),
        animal("Blobium", "\"bo$qCE!\""),
        animal("Blobium", "np.array([[0, 1.0],\n [0.2, 0.02]])"),
        r#"["B1", "Blobium", "", "R=18;k=quad4(1,2/3);d=quad4(0.26,0.036)*0.1;cells=(zip).1/ÓÁ"],"#.to_owned(),
        r#"["B1", "Blobium", "", "R=18;k=quad4(1,2/3);d=quad4(0.26,0.036)*0.1;cells=0,1/0.2,0.02"]"#.to_owned(),
    ] {
        let reading = read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((&reading.document.world, &*reading.document.name), (&expected, "Blobium"), "{text}");
        assert!(reading.warnings.is_empty() && reading.loss_if_overwritten(Format::Rle).is_some(), "{text}");
    }
}

#[test]
fn the_tutorial_and_the_web_page_have_curves_of_their_own() {
    let tutorial = r#"pattern["x"] = {"name":"X","R":13,"T":10,"m":0.15,"s":0.015,"b":[1,5/12],"h":2,
        "cells":[[0,0.1],[1,0]]}"#;
    let reading = read(tutorial.as_bytes()).unwrap();
    assert_eq!(reading.document.world.rule().to_string(), "Lenia,R13,T10,M0.15,S0.015,B1,5/12");
    let warnings: Vec<_> = reading.warnings.iter().map(ToString::to_string).collect();
    assert!(
        warnings[0].contains("\"h\", which was not used") && warnings[1].contains("polynomials")
    );

    let world = read("R=13;k=bump4;d=gaus(0.15,0.017)*0.3333333333;cells=(zip)ÀÁ.1//1".as_bytes())
        .unwrap()
        .document
        .world;
    assert_eq!(world.rule().to_string(), "Lenia,R13,T3,M0.15,S0.017,K2,G2");
    let places: Vec<_> =
        cells_of(world.pattern()).into_keys().map(|cell| (cell.x, cell.y)).collect();
    assert!(places.len() == 2 && places.contains(&(102, 0)) && places.contains(&(0, 2)));
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    let whole = blob("Blobium");
    for (text, cause) in [
        (
            whole.replace(": {", ": [{").replace("1}", "1}]"),
            "\"Blobium\" has several kernels or channels",
        ),
        (animal("Blobium", r#"["A!", "B!"]"#), "several kernels or channels"),
        (animal("Blobium", "[[[0.5]]]"), "several kernels or channels"),
        (animal("Blobium", r#""A$B%C!""#), "\"Blobium\" has more than two dimensions"),
        (animal("Blobium", "[[0.5, 2]]"), "from 0 to 1"),
        (animal("Blobium", "null"), "neither RLE nor rows"),
        (animal("Blobium", r#""yP!""#), "state 256"),
        (whole[..whole.len() - 4].to_owned(), "cut short"),
        (whole.replace("\"T\": 10", "\"T\": 320"), "too slow"),
        (whole.replace("\"T\": 10,", ""), "has no \"T\""),
        (whole.replace("0.26", "\"x\""), "a number"),
        ("R=13;k=trap1/5;d=gaus(0.15,0.017)*0.1;cells=1".to_owned(), "uses trap1/5"),
        (
            "R=13;k=bump4(1,1)(1,1/6);d=gaus(0.15,0.017)*0.1;cells=1".to_owned(),
            "uses bump4(1,1)(1,1/6)",
        ),
        ("R=13;k=bump4;d=gaus(0.15,0.017)*0.1+;cells=1".to_owned(), "no upper limit"),
    ] {
        let refusal = read(text.as_bytes()).expect_err(&text).to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_collection_is_a_bundle() {
    let slow = blob("Slowium").replace("\"T\": 10", "\"T\": 320");
    let text =
        format!("[{{\"name\": \"a heading\"}},\n{},\n{slow},{}]", blob("Alphium"), blob("Betium"));
    let Ok(Contents::Bundle(bundle)) = ReadOptions::default().examine(text.as_bytes()) else {
        panic!()
    };
    let listed: Vec<_> = bundle.members().iter().map(|it| (&*it.path, it.line.unwrap())).collect();
    assert_eq!(listed, [("Alphium", 2), ("Slowium", 3), ("Betium", 3)]);
    assert!(bundle.examine_member(&bundle.members()[1]).is_err());
    for wanted in ["3", "betium", "B1"] {
        let options = ReadOptions { member: Some(wanted.into()), ..ReadOptions::default() };
        assert_eq!(options.read(text.as_bytes()).unwrap().document.name, "Betium");
    }
}

#[test]
fn an_animal_is_saved_with_its_rule_and_its_names() {
    let document = read(blob("Blobium").as_bytes()).unwrap().document;
    assert!(document.comments.ends_with("Lenia.\n\nB1 球虫"));
    for format in [Format::Rle, Format::Macrocell] {
        let mut saved = Vec::new();
        write(&document, format, &mut saved).unwrap();
        assert_eq!(read(&saved).unwrap().document, document);
    }
}

#[test]
fn a_board_of_life_with_like_keys_is_no_animal() {
    let board = r#"{"params": {"R": 3}, "cells": [[0,1,0],[0,0,1],[1,1,1]]}"#;
    let quoting = format!("#C {}\nx = 5, y = 1\n5o!", blob("Blobium"));
    for text in [board, &quoting] {
        let world = read(text.as_bytes()).unwrap().document.world;
        assert_eq!((world.mass(), world.population()), (None, 5));
    }
}
