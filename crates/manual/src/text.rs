//! The words of a paragraph or of a table's cell, with their styles and links.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    plain: String,
    /// They cover `plain`, in order.
    runs: Vec<(Range<usize>, Style)>,
}

/// An empty tag. Between runs, it lets `*` begin and end a style whatever letters are beside it.
const SEPARATOR: &str = "<u></u>";

impl Text {
    pub fn unstyled(words: &str) -> Self {
        Self::styled(words, &Style::default())
    }

    pub(crate) fn strong(words: &str) -> Self {
        Self::styled(words, &Style { is_strong: true, ..Style::default() })
    }

    fn styled(words: &str, style: &Style) -> Self {
        let mut text = Self::default();
        text.push(words, style);
        text
    }

    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub(crate) fn push(&mut self, words: &str, style: &Style) {
        let start = self.plain.len();
        self.plain.push_str(words);
        match self.runs.last_mut() {
            Some((range, last)) if last == style => range.end = self.plain.len(),
            _ => self.runs.push((start..self.plain.len(), style.clone())),
        }
    }

    /// Makes plain text of any other link.
    pub(crate) fn keep_links(&mut self, is_kept: impl Fn(&str) -> bool) {
        for (_, style) in &mut self.runs {
            style.link.take_if(|link| !is_kept(link));
        }
    }

    /// One line of the Markdown that Slint's `StyledText` reads. The marks, which are ranges of the
    /// plain text, are bold and in a colour such as `#945a00`.
    pub fn to_markdown(&self, marks: &[Range<usize>], mark_colour: &str) -> String {
        let mut markdown = String::new();
        for (run, style) in &self.runs {
            let edges = marks.iter().flat_map(|mark| [mark.start, mark.end]);
            let mut cuts = Vec::from_iter(edges.filter(|edge| run.contains(edge)));
            cuts.extend([run.start, run.end]);
            cuts.sort_unstable();
            cuts.dedup();
            for piece in cuts.windows(2) {
                let is_marked = marks.iter().any(|mark| mark.contains(&piece[0]));
                let words = &self.plain[piece[0]..piece[1]];
                markdown += SEPARATOR;
                markdown += &run_markdown(words, style, is_marked.then_some(mark_colour));
            }
        }
        markdown
    }
}

fn run_markdown(words: &str, style: &Style, mark_colour: Option<&str>) -> String {
    let mut markdown = if style.is_code && !words.trim().is_empty() {
        let fence = "`".repeat(words.matches('`').count() + 1);
        format!("{fence} {words} {fence}")
    } else {
        escaped(words)
    };
    // Slint gives a link's address to the first style that ends, so the link is the innermost.
    if let Some(link) = &style.link {
        markdown = format!("[{markdown}]({})", escaped(link));
    }
    if style.is_emphasised {
        markdown = format!("*{markdown}*");
    }
    if style.is_strong || mark_colour.is_some() {
        markdown = format!("**{markdown}**");
    }
    match mark_colour {
        Some(colour) => format!("<font color=\"{colour}\">{markdown}</font>"),
        None => markdown,
    }
}

/// Even a space is escaped, since a style cannot begin or end with one.
fn escaped(words: &str) -> String {
    let mut escaped = String::new();
    for character in words.chars() {
        if character.is_alphanumeric() {
            escaped.push(character);
        } else {
            escaped += &format!("&#{};", u32::from(character));
        }
    }
    escaped
}
