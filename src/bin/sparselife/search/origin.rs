//! What a report adds to the findings by going back to the soups or the patterns themselves.

use std::collections::BTreeMap;
use std::path::Path;

use sparselife::analysis::{self, Kind};
use sparselife::search::{self, Findings};
use sparselife::{Control, Rule};

use super::Args;

/// A search's file does not say what makes a soup grow, so the soup is identified again. That is done for the first few.
const MOST_IDENTIFIED: usize = 20;

#[derive(Default)]
pub(super) struct Origin<'a> {
    /// The file of the user's own patterns, if there is just one, so that `FILE#N` names each.
    pub(super) file: Option<&'a Path>,
    /// The titles of those patterns, by their seeds.
    pub(super) titles: BTreeMap<String, String>,
    /// By seed, the name and the code of what makes a soup grow.
    pub(super) growths: BTreeMap<String, (&'static str, String)>,
}

impl<'a> Origin<'a> {
    pub(super) fn of(args: &'a Args, findings: &Findings) -> Self {
        let mut origin = Self::default();
        if let Some(symmetry) = findings.symmetry().filter(|_| findings.rule() == Rule::LIFE) {
            let puffers = findings.growing().iter().filter(|soup| soup.kind == Kind::LinearGrowth);
            for soup in puffers.take(MOST_IDENTIFIED) {
                let Ok(identity) = analysis::identify(&search::soup(&soup.seed, symmetry)) else { continue };
                if let Some((name, code)) = identity.name().zip(identity.apgcode()) {
                    origin.growths.insert(soup.seed.clone(), (name, code.into()));
                }
            }
        }
        if let [file] = &args.patterns[..]
            && file.is_file()
            && args.seed.is_none()
            && Findings::open(file).is_err()
        {
            origin.file = Some(file);
            let patterns =
                args.input.plain_reader(&Control::new()).open_all(file).take(findings.soups() as usize);
            for (loaded, number) in patterns.zip(1u64..) {
                let title = loaded.ok().and_then(|loaded| loaded.pattern().name().map(String::from));
                origin.titles.extend(title.map(|title| (format!("#{number}"), title)));
            }
        }
        origin
    }
}
