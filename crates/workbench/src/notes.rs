//! A pattern's comments, made fit to read in a narrow column.

/// The most of the comments that is shown. All of them are kept.
pub const MAX_BYTES: usize = 200_000;
/// A longer paragraph would be slow to lay out.
const MAX_PARAGRAPH_BYTES: usize = 2000;
/// A line at least this long was probably broken to fit, and not where its author meant.
const FULL_LINE: usize = 45;

/// Joins lines that were broken in mid-paragraph. Lists, tables and addresses keep their own lines.
pub fn paragraphs(comments: &str) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut may_go_on = false;
    for line in comments.lines() {
        let text = line.trim().replace(char::is_control, " ");
        let is_prose = text.starts_with(|c: char| c.is_alphanumeric() || "(\"'“".contains(c))
            && !is_address(&text)
            && !is_numbered(&text);
        match paragraphs.last_mut() {
            Some(last) if may_go_on && is_prose && last.len() < MAX_PARAGRAPH_BYTES => {
                last.push(' ');
                last.push_str(&text);
            }
            _ => paragraphs.extend(pieces(&text)),
        }
        may_go_on = text.chars().count() >= FULL_LINE && !is_address(&text);
    }
    paragraphs
}

/// As much of the comments as the story may come from.
pub fn opening(comments: &str) -> &str {
    &comments[..comments.floor_char_boundary(MAX_PARAGRAPH_BYTES)]
}

/// The first thing that the comments say, leaving out scripts, addresses and the pattern's name.
pub fn story(name: &str, comments: &str) -> String {
    let says_something = |text: &String| {
        text.contains(char::is_alphabetic) && !is_address(text) && !text.eq_ignore_ascii_case(name)
    };
    let prose = without_scripts(opening(comments));
    paragraphs(&prose).into_iter().find(says_something).unwrap_or_default()
}

/// LifeViewer takes all from the word `[[` to the word `]]` as its script, over any number of lines.
fn without_scripts(comments: &str) -> String {
    let mut is_in_script = false;
    let mut prose = String::new();
    for piece in comments.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        is_in_script |= word == "[[";
        if !is_in_script {
            prose.push_str(piece);
        } else if piece.ends_with('\n') {
            prose.push('\n');
        }
        is_in_script &= word != "]]";
    }
    prose
}

fn is_address(text: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|start| text.starts_with(start))
}

/// Whether a line begins like "1. " or "2) ".
fn is_numbered(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=2).contains(&(text.len() - rest.len()))
        && (rest.starts_with(". ") || rest.starts_with(") "))
}

fn pieces(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(MAX_PARAGRAPH_BYTES));
        pieces.push(piece.to_owned());
        text = rest;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMENTS: &str = "Big gun\n\
        www.example.org/big-gun\n\
        This gun was put together from four smaller ones, and it\n\
        fires every 60 generations.\n\
        \n\
        Its parts, in the order in which a glider meets them, are:\n\
        1. a reflector\n\
        - an eater";

    #[test]
    fn broken_lines_are_joined_and_lists_are_not() {
        let joined =
            "This gun was put together from four smaller ones, and it fires every 60 generations.";
        let listing = "Its parts, in the order in which a glider meets them, are:";
        assert_eq!(
            paragraphs(COMMENTS),
            ["Big gun", "www.example.org/big-gun", joined, listing, "1. a reflector", "- an eater"]
        );
        assert_eq!(story("Big Gun", COMMENTS), joined);
    }

    #[test]
    fn a_script_for_lifeviewer_is_no_story() {
        for (comments, expected) in [
            ("[[ ZOOM 4 AUTOSTART ]]", ""),
            ("[[ THEME 6\nGPS 20 ]]\nA small gun.", "A small gun."),
            ("A small gun. [[ ZOOM 4 ]]", "A small gun."),
            ("[[ ZOOM 4 ]] A small gun.", "A small gun."),
            ("[[ LABEL 0 0 4 \"never closed", ""),
            ("It fires a [[glider]].", "It fires a [[glider]]."),
        ] {
            assert_eq!(story("", comments), expected);
        }
    }

    #[test]
    fn an_endless_line_is_cut_into_pieces_and_none_is_lost() {
        let line = "é".repeat(5000);
        let pieces = paragraphs(&line);
        assert_eq!(pieces.len(), 5);
        assert_eq!(pieces.concat(), line);
    }
}
