//! Sets of counts, such as `3-5,9`.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of whole numbers, as spans that ascend and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spans(Vec<RangeInclusive<i64>>);

impl Spans {
    pub fn as_slice(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    pub fn contains(&self, number: i64) -> bool {
        let place = self.0.partition_point(|span| *span.end() < number);
        self.0.get(place).is_some_and(|span| span.contains(&number))
    }

    pub fn lowest(&self) -> Option<i64> {
        self.0.first().map(|span| *span.start())
    }

    pub fn highest(&self) -> Option<i64> {
        self.0.last().map(|span| *span.end())
    }

    /// The set with `amount` added to each number.
    pub(super) fn shifted(&self, amount: i64) -> Self {
        self.0.iter().map(|span| span.start() + amount..=span.end() + amount).collect()
    }

    /// The set with each number taken from `total`.
    pub(super) fn taken_from(&self, total: i64) -> Self {
        self.0.iter().map(|span| total - span.end()..=total - span.start()).collect()
    }

    /// The numbers of `all` that are in the set.
    pub(super) fn within(&self, all: &RangeInclusive<i64>) -> Self {
        let cut = |span: &RangeInclusive<i64>| {
            *span.start().max(all.start())..=*span.end().min(all.end())
        };
        self.0.iter().map(cut).collect()
    }

    /// The numbers of `all` that are not in the set.
    pub(super) fn complement(&self, all: &RangeInclusive<i64>) -> Self {
        let mut gaps = Vec::new();
        let mut next = *all.start();
        for span in self.within(all).0 {
            gaps.push(next..=span.start() - 1);
            next = span.end() + 1;
        }
        gaps.push(next..=*all.end());
        gaps.into_iter().collect()
    }
}

/// The spans may come in any order, overlap or be empty.
impl FromIterator<RangeInclusive<i64>> for Spans {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(spans: I) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|span| !span.is_empty()).collect();
        spans.sort_by_key(|span| *span.start());
        let mut merged: Vec<RangeInclusive<i64>> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if *span.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(span.end());
                }
                _ => merged.push(span),
            }
        }
        Self(merged)
    }
}

/// As in HROT notation.
impl fmt::Display for Spans {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, span) in self.0.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(f, "{comma}{}", span.start())?;
            if span.end() > span.start() {
                write!(f, "-{}", span.end())?;
            }
        }
        Ok(())
    }
}
