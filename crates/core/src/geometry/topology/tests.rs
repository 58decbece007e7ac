use super::*;

/// Resolves a position counted from the grid's top-left cell.
fn seen_at(grid: &str, x: i64, y: i64) -> Option<(i64, i64)> {
    let topology: Topology = grid.parse().unwrap();
    let corner = topology.area().corner();
    let cell = topology.resolve(corner + Point::new(x, y))? - corner;
    Some((cell.x, cell.y))
}

#[test]
fn each_grid_joins_its_edges_as_golly_does() {
    for (grid, outside, inside) in [
        ("T10,8", (-1, -1), (9, 7)),
        ("T10+3,8", (4, -1), (1, 7)),
        ("T10+3,8", (8, 8), (1, 0)),
        ("T10,8-2", (10, 1), (0, 7)),
        ("K10*,8", (2, -1), (7, 7)),
        ("K10*,8", (10, 2), (0, 2)),
        ("K10,8", (10, 2), (0, 5)),
        ("K10*+1,8", (9, 8), (9, 0)),
        ("K10,8*+1", (-1, 2), (9, 4)),
        ("C10,8", (2, 8), (7, 0)),
        ("C10,8", (-1, -1), (0, 0)),
        ("S10", (3, -1), (0, 3)),
        ("S10", (10, 3), (3, 9)),
        ("S10", (10, -1), (9, 0)),
    ] {
        assert_eq!(seen_at(grid, outside.0, outside.1), Some(inside), "{grid} {outside:?}");
    }
    assert_eq!(seen_at("P10,8", -1, 3), None);
}

#[test]
fn spellings_print_in_one_form() {
    for (text, printed) in [
        ("t20", "T20,20"),
        ("T0,0", ""),
        ("T0,7", "T0,7"),
        ("T10-13,8", "T10-3,8"),
        ("K10,8", "K10,8*"),
        ("K9*+1,8", "K9*,8"),
        ("K10*+5,8", "K10*+1,8"),
        ("s12", "S12"),
    ] {
        assert_eq!(text.parse::<Topology>().unwrap().to_string(), printed);
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    for (text, cause) in [
        ("T1000000,1000000", "at most 65,536"),
        ("X10,10", "its letter"),
        ("T10+1,10+1", "only one side"),
        ("K0*,10", "infinite side"),
        ("S10,12", "square"),
        ("T10*,10", "star"),
        ("T10,", "like T100,80"),
    ] {
        let message = text.parse::<Topology>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn a_topology_is_made_from_its_surface_and_size() {
    for (surface, printed) in [
        (Surface::Flat, "P8,8"),
        (Surface::Torus, "T8,8"),
        (Surface::KleinBottle, "K8,8*"),
        (Surface::CrossSurface, "C8,8"),
        (Surface::Sphere, "S8"),
        (Surface::Plane, ""),
    ] {
        let topology = Topology::of(surface, 8, 8).unwrap();
        assert_eq!((topology.surface(), &*topology.to_string()), (surface, printed));
        assert_eq!(topology.is_plain_torus(), surface == Surface::Torus);
    }
    assert!(!"T8+1,8".parse::<Topology>().unwrap().is_plain_torus());
    for (surface, width, height, cause) in [
        (Surface::Sphere, 8, 9, "square"),
        (Surface::KleinBottle, 0, 9, "infinite side"),
        (Surface::Flat, 65_537, 9, "at most 65,536"),
    ] {
        let message = Topology::of(surface, width, height).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
