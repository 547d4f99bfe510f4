//! The findings are those of a plain loop over `identify`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sparselife::analysis::{self, Kind};
use sparselife::search::{self, Findings, Search, Symmetry};
use sparselife::{Kernel, Orientation, Pattern, Rule};

use crate::{at, pattern};

/// Checks `findings` against `identify`, for patterns that all settle or are periodic.
#[track_caller]
fn assert_agrees(findings: &Findings, patterns: impl Iterator<Item = (String, Pattern)>) {
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    let mut samples: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut lifespans = Vec::new();
    for (seed, pattern) in patterns {
        let identity = analysis::identify(&pattern).unwrap();
        let objects = match identity.census() {
            Some(census) => census.entries().map(|entry| (entry.apgcode.clone(), entry.count)).collect(),
            None => vec![(identity.apgcode().expect(&seed).to_owned(), 1)],
        };
        for (apgcode, count) in objects {
            *counts.entry(apgcode.clone()).or_default() += count;
            samples.entry(apgcode).or_default().push(seed.clone());
        }
        lifespans.push((seed, identity.lifespan().unwrap_or(0)));
    }

    assert_eq!(findings.soups(), lifespans.len() as u64);
    let found = findings.census().entries().map(|entry| (entry.apgcode.clone(), entry.count));
    assert_eq!(found.collect::<BTreeMap<_, _>>(), counts);
    for (apgcode, seeds) in &samples {
        assert_eq!(findings.samples(apgcode), &seeds[..seeds.len().min(3)], "{apgcode}");
    }
    lifespans.sort_by_key(|&(_, lifespan)| Reverse(lifespan));
    lifespans.truncate(10);
    let longest: Vec<_> = findings.longest().iter().map(|soup| (soup.seed.clone(), soup.lifespan)).collect();
    assert_eq!(longest, lifespans);
}

#[track_caller]
fn assert_soups_agree(symmetry: &str, rule: &str, count: u64) {
    let symmetry: Symmetry = symmetry.parse().unwrap();
    let rule: Rule = rule.parse().unwrap();
    let findings = Search::new().seed("t").symmetry(symmetry).rule(rule).run(0..count).unwrap();
    let seeds = (0..count).map(|number| format!("t{number}"));
    assert_agrees(&findings, seeds.map(|seed| (seed.clone(), search::soup(&seed, symmetry).with_rule(rule))));
}

#[track_caller]
fn assert_patterns_agree(patterns: Vec<Pattern>) {
    let findings = Search::new().run_patterns(patterns.clone()).unwrap();
    assert_agrees(&findings, (1..).map(|number| format!("#{number}")).zip(patterns));
}

#[test]
fn asymmetric_soups() {
    assert_soups_agree("C1", "Life", 150);
}

#[test]
fn symmetric_soups() {
    for symmetry in ["C2_4", "D4_+1", "D8_1"] {
        assert_soups_agree(symmetry, "Life", 30);
    }
}

#[test]
fn other_rules() {
    for rule in ["HighLife", "Day & Night", "2x2", "Morley", "tlife", "Just Friends"] {
        assert_soups_agree("C1", rule, 20);
    }
}

#[test]
fn a_glider_that_will_yet_hit_something_is_not_counted() {
    // The lanes go from a clean miss on one side to one on the other.
    let lanes = -8..=8;
    assert_patterns_agree(lanes.map(|lane| pattern("glider") | at("2o$2o!", 200 + lane, 200)).collect());
}

#[test]
fn ships_on_crossing_courses_meet() {
    let towards_the_left = pattern("glider").oriented(Orientation::FlipLeftRight).unwrap();
    let pair = |row| pattern("glider") | towards_the_left.shifted(240, row).unwrap();
    assert_patterns_agree((-7..=7).map(pair).collect());
}

#[test]
fn patterns_that_are_too_large_for_the_quick_path_are_counted_too() {
    let far_targets = [at("2o$2o!", 3_000, 3_000), at("3o!", 300, 300)];
    assert_patterns_agree(far_targets.map(|target| pattern("glider") | target).into());
}

#[test]
fn a_pseudo_still_life_is_split_and_a_strict_one_is_not() {
    let bi_block = pattern("2ob2o$2ob2o!");
    let carrier = pattern("2o$o2bo$2b2o!");
    let findings = Search::new().run_patterns([bi_block, carrier, Pattern::default()]).unwrap();
    assert_eq!(findings.census().to_string(), "2 × block, 1 × aircraft carrier");
    assert_eq!(findings.soups(), 3);
}

#[test]
fn an_oscillator_of_separate_parts_is_counted_beside_a_glider_that_is_leaving() {
    // Bill Gosper's queen bee shuttle. Its blocks lie well apart from the bee, which is not periodic without them.
    let shuttle = pattern("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
    assert_patterns_agree((10..20).map(|row| shuttle.clone() | at("glider", 8, row)).collect());
}

#[test]
fn published_lifespans_are_exact() {
    let findings = Search::new().run_patterns(["r-pentomino", "diehard", "acorn"].map(pattern)).unwrap();
    let longest: Vec<_> = findings.longest().iter().map(|soup| (soup.seed.as_str(), soup.lifespan)).collect();
    assert_eq!(longest, [("#3", 5_206), ("#1", 1_103), ("#2", 130)]);
}

#[test]
fn what_grows_for_ever_is_listed_and_not_counted() {
    // Paul Callahan's ten cells, which become a block-laying switch engine.
    let switch_engine = pattern("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    let findings = Search::new().run_patterns([pattern("gosper-gun"), switch_engine]).unwrap();
    let growing: Vec<_> =
        findings.growing().iter().map(|soup| (&*soup.seed, soup.kind, soup.period)).collect();
    assert_eq!(growing, [("#1", Kind::Gun, 30), ("#2", Kind::LinearGrowth, 288)]);
    assert!(findings.census().is_empty() && findings.longest().is_empty());
}

#[test]
fn a_soup_on_a_bounded_grid_is_the_one_that_its_name_gives() {
    let rule: Rule = "B3/S23:T24,20".parse().unwrap();
    let findings = Search::new().seed("t").rule(rule).run(0..12).unwrap();
    let reader = sparselife::format::Reader::new().rule(rule);
    let soup = |seed: String| (seed.clone(), reader.load(format!("soup:{seed}")).unwrap().into_pattern());
    assert_agrees(&findings, (0..12).map(|number| soup(format!("t{number}"))));
}

#[test]
fn threads_and_kernels_do_not_change_the_findings() {
    let expected = Search::new().threads(1).run(0..600).unwrap();
    for (threads, kernel) in (2..).zip(Kernel::available()) {
        assert_eq!(Search::new().threads(threads).kernel(kernel).run(0..600).unwrap(), expected, "{kernel}");
    }
}
