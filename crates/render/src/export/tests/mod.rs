mod embedding;
mod pictures;
mod population;
mod sheets;
mod tilings;

use super::*;
use crate::PaletteName;
use lifeforms_analysis::classics;
use lifeforms_core::world::World;

static CARRY_ON: std::sync::LazyLock<Cancel> = std::sync::LazyLock::new(Cancel::never);

fn classic(name: &str) -> Document {
    classics().iter().find(|classic| classic.name == name).unwrap().document()
}

fn request(document: Document, kind: PictureKind) -> Request {
    let palette = PaletteName::Ocean.palette(false);
    Request {
        document,
        kind,
        layout: Layout::Single,
        palette,
        grid_lines: true,
        cell_size: None,
        generations: None,
    }
}

fn saved(request: &Request) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture");
    assert_eq!(save(&path, request, &CARRY_ON, &|_| {}).unwrap(), []);
    std::fs::read(path).unwrap()
}
