//! Bad input is refused with its line and cause, and never read as something else.

use super::*;
use crate::open;

#[test]
fn what_is_not_a_pattern_is_called_so() {
    for text in [
        "",
        " \n\n",
        "Dear bob,\no\nso long",
        "bob",
        "Boo!",
        "boo! said the ghost",
        "I owe bob $20!",
        "2024",
        "...",
        "# Notes\n\nSome text.\n\n***\n\nMore text.",
        "Terms:\n .\n * * *\n .\nThe end",
        "#C only a comment",
        "let x = 3, y = 4",
        "x = 3, y = 4",
        "{\"x\": 3}",
    ] {
        assert_refused(text, "not a pattern");
    }
    assert_refused(b"\x89PNG\r\n\x1a\n", "not a pattern: it is a PNG");
    assert_refused(b"\xff\xd8\xff\xe0\nbo$2bo$3o!", "not a pattern: it is a JPEG");
    assert_refused(b"PK\x03\x04\nx = 1, y = 1\no!", "zip");
    assert_refused(b"RIFF\0\0\0\0WEBP\nbo$o!", "binary");
}

#[test]
fn an_unsupported_rule_is_named() {
    for rule in ["B9/S", "Codd", "R501,C2,S33-57,B34-45", "345/2/4Super", "History"] {
        let named = format!("line 2: the rule \"{rule}\"");
        assert_refused(format!("#C\nx = 1, y = 1, rule = {rule}\no!"), &named);
        assert_refused(format!("#C\n#r {rule}\nx = 1, y = 1\no!"), &named);
        assert_refused(format!("#Life 1.05\n#R {rule}\n*"), &named);
        assert_refused(format!("[M2]\n#R {rule}\n*$\n4 1 0 0 0"), &named);
    }
}

#[test]
fn an_unsupported_format_is_named() {
    assert_refused("3D version=1 size=9\nx=1 y=1 z=1 rule=3D5/4\no!", ".rle3");
    assert_refused("#Life 2.0\n*", "Life 2.0");
    assert_refused("#P\n**\n#I gun 10 -4", "line 3: Xlife's #I");
    assert_refused("n_states:2\nneighborhood:vonNeumann\n0,1,0,0,0,1\n1,0,0,0,0,0", "NAME.table");
    assert_refused("x = 1, y = 1, rule = B03/S23History\nA!", "has B0");
    assert_refused("@RULE WireWorld\n@TABLE", "it is the rule file WireWorld");
    assert_refused("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "only xs, xp and xq");
}

#[test]
fn damage_is_reported_at_its_line() {
    for (text, message) in [
        ("x = 3, y = 3\r\nbo$\r\n2b?o$3o!", "line 3: '?' does not belong"),
        ("x = 3, y = 3\rbo$\r2b#o$3o!", "line 3: '#'"),
        ("2o3b?o2bo3b2o\n$3o!", "line 1: '?'"),
        ("bo…$2b\no$3o!", "line 1: '…'"),
        ("xp2_7é", "'é'"),
        ("x = 3, y = 3, rul = B36/S23\nbo$2bo$3o!", "line 1"),
        ("x = 2, y = 1, rule = B3/S23\n.AB!", "line 2: a cell has state 2"),
        ("x = 2, y = 1, rule = /2/3\nAC!", "line 2: a cell has state 3"),
        ("x = 3, y = 3, rule = B3/S23\n", "line 1: not a pattern, or cut short"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: expected a position"),
        (".OX.\n..O\nOOO", "line 1: 'X'"),
        ("!\n.O\n.0O\nOOO", "line 3: '0'"),
        (".O\n..O\nO…O", "line 3: '…'"),
        (".O\n..O\nsome words\nOOO", "line 3"),
        ("#Life 1.05\n.*\n.*x", "line 3: 'x'"),
        ("#Life 1.05\n#P 3\n*", "line 2: expected a position"),
        ("#Life 1.06\n1 2\n3", "line 3: expected a cell"),
        ("#Life 1.06\n1 2\n1.5 2", "line 3: expected a cell"),
        ("[M2]\n*$\n4 2 0 0 0", "line 3: a node may only refer to earlier"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: a node's quadrants"),
        ("[M2]\n*$\n4 1 0", "line 3: expected a level and four"),
        ("[M2]\n........*$", "line 2: a leaf is only 8 by 8"),
        ("[M2]\n1 0 0 0 2", "line 2: a cell has state 2"),
        ("xs5_33", "promises 5 cells but holds 4"),
        ("xp2_7y", "cut short"),
        ("xp2_7?", "'?'"),
    ] {
        assert_refused(text, message);
    }
    assert_refused(&gzipped(GLIDERS[0].as_bytes())[..30], "gzip data is damaged");
}

#[test]
fn a_script_is_refused_even_if_it_quotes_a_pattern() {
    for (opening, language) in [
        ("-- Builds a gun.\nlocal g = golly()", "Lua"),
        ("# Builds a gun.\nimport golly as g", "Python"),
        ("from glife.base import *", "Python"),
    ] {
        let script = format!("{opening}\npart = parse(\"\"\"\nx = 3, y = 1\n3o!\n\"\"\")");
        assert_refused(script, &format!("a {language} script"));
    }
}

#[test]
fn a_file_named_like_a_script_opens_only_if_it_holds_a_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("life.py");
    std::fs::write(&path, "print('hello there')").unwrap();
    assert!(open(&path).unwrap_err().to_string().contains("a Python script"));
    std::fs::write(&path, "grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]").unwrap();
    assert_eq!(open(&path).unwrap().document.world.pattern().population(), 5);
}
