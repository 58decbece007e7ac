mod embedding;
mod pictures;
mod population;
mod sheets;
mod tilings;

use super::*;
use lifeforms_analysis::classics;
use lifeforms_core::World;

static NEVER_CANCELLED: std::sync::LazyLock<Cancel> = std::sync::LazyLock::new(Cancel::never);

fn classic(name: &str) -> Document {
    classics().iter().find(|classic| classic.name == name).unwrap().document()
}

fn saved(request: &Request) -> Vec<u8> {
    let mut file = Vec::new();
    assert_eq!(write(&mut file, request, &NEVER_CANCELLED, &|_| {}).unwrap(), []);
    file
}
