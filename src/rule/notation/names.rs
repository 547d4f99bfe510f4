//! The names of well-known rules.

/// Each name is in small letters, and without spaces or punctuation.
const NAMES: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("antilife", "b0123478/s01234678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("inverselife", "b0123478/s34678"),
    ("justfriends", "b2-a/s12"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("lowdeath", "b368/s238"),
    ("lowlife", "b3/s13"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("walledcities", "b45678/s2345"),
    // Generations
    ("bloomerang", "234/34678/24"),
    ("briansbrain", "/2/3"),
    ("caterpillars", "124567/378/4"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("spirals", "2/234/5"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("transers", "345/26/5"),
];

/// Whether `text`, which is in small letters, is `name` but for spaces and punctuation.
pub(super) fn is_spelling_of(text: &str, name: &str) -> bool {
    text.chars().filter(|&symbol| !" -_&'’".contains(symbol)).eq(name.chars())
}

/// The notation for the rule called `text`, which is in small letters.
pub(super) fn notation_for(text: &str) -> Option<&'static str> {
    NAMES.iter().find(|(name, _)| is_spelling_of(text, name)).map(|&(_, notation)| notation)
}
