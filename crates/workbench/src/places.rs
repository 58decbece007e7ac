//! Places and scales, as people type and read them.

use lifeforms_core::{Message, NumberStyle, Point, Rect, grouped, message, narrowed, signed};

/// Reads `4, -7`, `4 -7`, `(4,-7)` or `x 4, y −7`. Each number may be written as `1e6` or `2^20`.
pub fn parse(text: &str, style: NumberStyle) -> Option<Point> {
    let is_filler = |symbol: char| "()[]xyXY=:;".contains(symbol);
    let text = narrowed(text).replace(is_filler, " ");
    // A comma with a space after it parts the two, so that others can stand between thousands.
    let (x, y) = (text.split_once(", "))
        .or_else(|| text.trim().split_once(' '))
        .or_else(|| text.split_once(','))?;
    let place = Point::new(coordinate(x, style)?, coordinate(y, style)?);
    Rect::EVERYWHERE.contains(place).then_some(place)
}

fn coordinate(text: &str, style: NumberStyle) -> Option<i64> {
    match text.trim().strip_prefix('-') {
        Some(digits) => 0i64.checked_sub_unsigned(style.read_whole(digits)?),
        None => style.read_whole(text)?.try_into().ok(),
    }
}

/// "x 4, y −7"
pub fn of_cell(cell: Point) -> Message {
    message!("x {0}, y {1}", signed(cell.x), signed(cell.y))
}

/// "12 × 8 from x 4, y −7"
pub fn of_area(area: Rect) -> Message {
    let [width, height] = [area.width, area.height].map(|side| grouped(side.unsigned_abs()));
    message!("{0} × {1} from {2}", width, height, of_cell(area.corner()))
}

/// Pixels to cells: "5:1" close up, and "1:16" far out.
pub fn scale(cell_size: f64) -> Message {
    if cell_size >= 1.0 {
        return message!("{0}:1", cell_size as u64);
    }
    match cell_size.recip().round() as u64 {
        cells @ ..100_000 => message!("1:{0}", grouped(cells)),
        cells => message!("1:2^{0}", cells.ilog2()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_read_however_it_is_typed() {
        let place = Point::new(1024, -7);
        let shown = of_cell(place).to_string();
        for text in ["1024,-7", " 1024 -7 ", "(2^10, -7)", "1,024 -7", "x=1024; y=-7", &shown] {
            assert_eq!(parse(text, NumberStyle::ENGLISH), Some(place), "{text}");
        }
        for text in ["", "4", "1,024,7", "4, 5, 6", "1.5, 2", "2^60, 0", "--4, 1"] {
            assert_eq!(parse(text, NumberStyle::ENGLISH), None, "{text}");
        }
        assert_eq!(parse("x 1.024, y −7", NumberStyle::of("es")), Some(place));
        assert_eq!(parse("（１０２４，－７）", NumberStyle::of("zh_CN")), Some(place));
    }

    #[test]
    fn the_scale_is_pixels_to_cells() {
        let shown = [5.0, 0.0625, 0.5f64.powi(30)].map(|size| scale(size).to_string());
        assert_eq!(shown, ["5:1", "1:16", "1:2^30"]);
    }
}
