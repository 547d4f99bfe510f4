//! The sentences under the table of patterns, on where the engines overtake each other.

use sparselife::bench::{Report, Runner};

use crate::terminal::{counted, power_of_ten_or_grouped};

/// A sentence for each engine that overtakes another on some pattern.
pub(super) fn overtakings(report: &Report, runners: &[Runner]) -> Vec<String> {
    let patterns = counted(report.summaries().len() as u64, "pattern");
    let mut sentences = Vec::new();
    for &runner in runners {
        for other in runners {
            let all = report.summaries().iter().flat_map(|summary| &summary.overtakings);
            let of_pair =
                all.filter(|overtaking| overtaking.runner == runner && overtaking.overtaken.contains(other));
            let mut lengths: Vec<u64> = of_pair.map(|overtaking| overtaking.generations).collect();
            lengths.sort_unstable();
            if let Some(range) = describe_range(&lengths) {
                sentences.push(format!(
                    "{runner} overtakes {other} on {} of {patterns}, at {range}.",
                    lengths.len()
                ));
            }
        }
    }
    sentences
}

fn describe_range(ascending: &[u64]) -> Option<String> {
    let least = power_of_ten_or_grouped(*ascending.first()?);
    let most = power_of_ten_or_grouped(*ascending.last()?);
    let median = power_of_ten_or_grouped(ascending[ascending.len() / 2]);
    Some(if least == most {
        format!("{least} generations")
    } else {
        format!("{least} to {most} generations (median {median})")
    })
}
