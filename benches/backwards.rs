//! How far back `lifeforms-cli reverse` gets in its usual ten seconds, as a whole process.
//!
//! `cargo bench --no-default-features --bench backwards` prints the depth for each of three seeds.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use std::error::Error;

const SEEDS: [u32; 3] = [1, 2, 3];
const SMILEY: &str = "
.OOOOOOO.
O.......O
O.O...O.O
O.......O
O.O...O.O
O..OOO..O
O.......O
.OOOOOOO.";
const LIFE: &str = "
O......OOO..OOOOO.OOOOO
O.......O...O.....O....
O.......O...O.....O....
O.......O...OOOO..OOOO.
O.......O...O.....O....
O.......O...O.....O....
OOOOO..OOO..O.....OOOOO";
const HELLO: &str = "
O...O.OOOOO.O.....O......OOO.
O...O.O.....O.....O.....O...O
O...O.O.....O.....O.....O...O
OOOOO.OOOO..O.....O.....O...O
O...O.O.....O.....O.....O...O
O...O.O.....O.....O.....O...O
O...O.OOOOO.OOOOO.OOOOO..OOO.";

fn depth(picture: &str, seed: u32) -> Result<String, Box<dyn Error>> {
    let mut reverse = cargo_bin_cmd!("lifeforms-cli");
    reverse.args(["reverse", "-", "--size=infinite", "--json", &format!("--seed={seed}")]);
    let output = reverse.write_stdin(picture.trim()).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice::<Value>(&output.stdout)?["depth"].to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Target | Depth in 10 s, for each seed |\n|---|--:|");
    for (name, picture) in [("A smiley, 9×8", SMILEY), ("LIFE, 23×7", LIFE), ("HELLO, 29×7", HELLO)]
    {
        let depths: Result<Vec<_>, _> =
            SEEDS.into_iter().map(|seed| depth(picture, seed)).collect();
        println!("| {name} | {} |", depths?.join(", "));
    }
    Ok(())
}
