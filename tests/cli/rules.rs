//! Rule files, more states, and the commands that refuse them.

use crate::shell::Shell;

/// A cell in state 1 turns into a 2, and makes a 1 to its east.
const EAST: &str =
    "@RULE East\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000011\n100002\n";

#[test]
fn a_rule_file_is_found_by_the_option_or_beside_the_pattern() {
    let shell = Shell::new().with_file("a.rle", "x = 1, y = 1, rule = East\nA!").with_file("b.rle", "o!");
    std::fs::create_dir(shell.path("rules")).unwrap();
    let shell = shell.with_file("rules/East.rule", EAST);
    shell.run("run a.rle").says(1, "East.rule");
    shell.run("run a.rle --rules nowhere").says(2, "no such folder");
    assert!(shell.run("run a.rle --rules rules -g 2 --show").out.starts_with("BAA\n"));

    let shell = shell.with_file("East.rule", EAST);
    assert!(shell.run("run b.rle --rule East -g 2 -o -").out.ends_with("rule = East\nB2A!\n"));
    assert_eq!(shell.run("run a.rle -g 1e12 --json").json()["rule"], "East");
}

#[test]
fn history_keeps_its_marks_where_they_are_seen_and_its_speed_elsewhere() {
    let shell = Shell::new().with_file("a.rle", "x = 3, y = 1, rule = LifeHistory\nCAC!");
    assert!(shell.run("run a.rle -o -").out.ends_with("rule = LifeHistory\n.A$DAD$.A!\n"));
    let report = shell.run("run a.rle --engine tiles --json").json();
    assert_eq!((&report["rule"], &report["population"]), (&"LifeHistory".into(), &3.into()));
    assert_eq!(shell.run("identify a.rle --json").json()["name"], "blinker");

    // The boundary kills the block.
    let shell = shell.with_file("f.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    assert_eq!(shell.run("run f.rle -g 2 --json").json()["population"], 0);
    shell.run("identify f.rle").says(1, "LifeHistory has 7");
}

#[test]
fn a_tool_that_cannot_be_right_under_a_rule_refuses_it_by_name() {
    for (line, words) in [
        ("identify glider --rule /2/3", "/2/3 has 3"),
        ("objects glider --rule WireWorld", "WireWorld has 4"),
        ("search -n 1 --rule /2/3", "/2/3 has 3"),
        ("step [[1,1]] --rule /2/3", "/2/3 has 3"),
        ("compare glider -g 9 --rule /2/3", "/2/3 has 3"),
        ("run glider --rule /2/3 -o a.cells", "cannot hold the rule /2/3"),
        ("identify glider --rule B03/S23", "B03/S23"),
        ("compare glider -g 9 --rule B03/S23", "B03/S23"),
        ("search -n 1 --rule B03/S23", "B03/S23"),
        ("objects glider --rule Life:K20*,20", "Klein bottle"),
        ("search -n 1 --rule B2/S34H --symmetry D8_1", "B2/S34H"),
        ("run glider --rule B2/S34H --rotate 90", "B2/S34H"),
    ] {
        let shell = Shell::new();
        shell.run(line).says(1, words);
        assert_eq!(shell.files(), [""; 0], "{line}");
    }
}

/// Across the reversed edge, the top row's first two cells are next to the bottom row's last two.
#[test]
fn a_board_steps_on_a_klein_bottle() {
    let block = "[[1,1,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,1,1]]";
    let shell = Shell::new().with_file("a.txt", &format!("rule: Life:K5*,4\n{block}"));
    assert_eq!(shell.run("step a.txt -g 5 --json").out.trim(), block);
}

#[test]
fn the_option_finds_the_rule_inside_a_pattern_and_can_give_it_a_grid() {
    // `Frogs` is a built-in name too.
    for name in ["East", "Frogs"] {
        let text = format!("x = 1, y = 1, rule = East\nA!\n{EAST}").replace("East", name);
        let shell = Shell::new().with_file("a.rle", &text);
        shell.run("run a.rle -g 0 -o a.mc").quiet();
        for source in ["a.rle", "a.mc", "-"] {
            let report = shell.pipe(&text, &format!("run {source} --rule {name}:P6,6 -g 9 --json")).json();
            assert_eq!(report["rule"], format!("{name}:P6,6"));
            assert_eq!(report["population"], 3, "{name} in {source}");
        }
        shell.run("run a.rle --rule West").says(1, "West.rule");
        shell.pipe(&text, "run - --rule West").says(1, "West.rule");
    }
}

#[test]
fn a_rule_file_is_neither_replaced_nor_left_behind() {
    let cells = "x = 1, y = 1, rule = East\nA!\n";
    let shell = Shell::new().with_file("East.rule", EAST).with_file("a.rle", cells);
    let shell = shell.with_file("b.rle", &format!("{cells}{EAST}"));
    shell.run("run a.rle --csv East.rule").says(1, "it is a rule file");
    shell.run("run a.rle --format rle -o East.rule").says(1, "it is a rule file");
    assert_eq!(shell.read("East.rule"), EAST);
    let shell = shell.with_file("West.RULE", EAST);
    shell.run("run a.rle --csv West.RULE").says(1, "it is a rule file");
    shell.run("run a.rle --format rle -o West.RULE").says(1, "it is a rule file");
    shell.run("combine a.rle b.rle@5,5 -o b.rle").quiet();
    assert!(shell.read("b.rle").ends_with(EAST));

    // By its name alone, this would open under the built-in rule.
    let frogs = EAST.replace("East", "Frogs");
    let shell = shell.with_file("Frogs.rule", &frogs);
    assert!(shell.run("run o! --rule Frogs --rules . -o -").out.ends_with(&frogs));
}

#[test]
fn one_row_of_states_needs_no_header() {
    assert_eq!(Shell::new().run("run BA3C! --rule WireWorld --json").json()["population"], 5);
}

#[test]
fn a_saved_image_is_named_when_it_is_opened() {
    let shell = Shell::new();
    shell.run("render glider -o a.png").quiet();
    shell.run("run a.png").says(1, "found a PNG image");
}

#[test]
fn a_slip_with_a_rule_file_is_named() {
    let cells = "x = 1, y = 1, rule = East\nA!\n";
    let shell =
        Shell::new().with_file("East.rule", &EAST.replace("@TABLE", "@table")).with_file("a.rle", cells);
    let shell = shell.with_file("b.rle", &format!("{cells}{EAST}"));
    let shell = shell.with_file("c.rle", &format!("{cells}{}", EAST.replace("100002", "100000")));
    for (line, words) in [
        ("run a.rle", "it has no @TABLE and no @TREE"),
        ("run East.rule", "found a rule file"),
        ("run glider --rule rules/East.rule", "without its folder and without .rule"),
        ("combine b.rle c.rle@5,5", "part 2 has East from another rule file"),
        ("run glider --rule B03/S23 -g 1 -o a.cells", "an odd generation"),
    ] {
        shell.run(line).says(1, words);
    }
}
