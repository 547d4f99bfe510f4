//! The names of well-known rules.

use crate::Rule;

/// Other names of a rule follow its first.
const NAMES: &[(&str, &str)] = &[
    ("Life", "b3/s23"),
    ("Conway's Life", "b3/s23"),
    ("Conway's Game of Life", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34 Life", "b34/s34"),
    ("Amoeba", "b357/s1358"),
    ("Anneal", "b4678/s35678"),
    ("AntiLife", "b0123478/s01234678"),
    ("Assimilation", "b345/s4567"),
    ("Coagulations", "b378/s235678"),
    ("Coral", "b3/s45678"),
    ("Day & Night", "b3678/s34678"),
    ("Day and Night", "b3678/s34678"),
    ("Diamoeba", "b35678/s5678"),
    ("DotLife", "b3/s023"),
    ("DryLife", "b37/s23"),
    ("EightLife", "b3/s238"),
    ("Flock", "b3/s12"),
    ("Fredkin", "b1357/s02468"),
    ("Gnarl", "b1/s1"),
    ("HighLife", "b36/s23"),
    ("HoneyLife", "b38/s238"),
    ("InverseLife", "b0123478/s34678"),
    ("Just Friends", "b2-a/s12"),
    ("Life without Death", "b3/s012345678"),
    ("Live Free or Die", "b2/s0"),
    ("Long Life", "b345/s5"),
    ("LowDeath", "b368/s238"),
    ("LowLife", "b3/s13"),
    ("Maze", "b3/s12345"),
    ("Mazectric", "b3/s1234"),
    ("Morley", "b368/s245"),
    ("Move", "b368/s245"),
    ("Pedestrian Life", "b38/s23"),
    ("Pseudo Life", "b357/s238"),
    ("Replicator", "b1357/s1357"),
    ("Seeds", "b2/s"),
    ("Serviettes", "b234/s"),
    ("Stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("Walled Cities", "b45678/s2345"),
    // Generations
    ("Bloomerang", "234/34678/24"),
    ("Brian's Brain", "/2/3"),
    ("Caterpillars", "124567/378/4"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Spirals", "2/234/5"),
    ("Star Wars", "345/2/4"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
];

impl Rule {
    /// A name for each well-known rule, for a menu. `parse` reads them all.
    ///
    /// ```
    /// use sparselife::Rule;
    ///
    /// assert!(Rule::names().any(|name| name == "Brian's Brain"));
    /// assert!(Rule::names().all(|name| name.parse::<Rule>().is_ok()));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        let first_names = NAMES.chunk_by(|one, next| one.1 == next.1).map(|alike| alike[0].0);
        first_names.chain(["WireWorld", "LifeHistory", "LifeSuper"])
    }
}

/// Whether `text`, which is in small letters, is `name` but for capitals, spaces and punctuation.
pub(super) fn is_spelling_of(text: &str, name: &str) -> bool {
    let counts = |symbol: &char| !" -_&'’".contains(*symbol);
    text.chars().filter(counts).eq(name.chars().filter(counts).map(|letter| letter.to_ascii_lowercase()))
}

/// The notation for the rule called `text`, which is in small letters.
pub(super) fn notation_for(text: &str) -> Option<&'static str> {
    NAMES.iter().find(|(name, _)| is_spelling_of(text, name)).map(|&(_, notation)| notation)
}
