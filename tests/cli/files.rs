//! `run -o`: converting, and not losing anything.

use crate::shell::{ENDLESS, Ran, Shell};

const FAR_GLIDER: &str = "#CXRLE Pos=-7000000000001,9 Gen=40\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";

#[test]
fn converting_keeps_position_generation_and_rule() {
    let shell = Shell::new().with_file("far.rle", FAR_GLIDER);
    shell.run("run far.rle -g 0 -o far.mc.gz").quiet();
    assert_eq!(std::fs::read(shell.path("far.mc.gz")).unwrap()[..2], [0x1f, 0x8b]);
    assert_eq!(shell.run("run far.mc.gz -g 0 -o -").quiet(), FAR_GLIDER);
}

#[test]
fn converting_keeps_the_name_and_comments() {
    let out = Shell::new().pipe("#N Block\n#O Nobody\n#C Still.\n2o$2o!", "run - -g 2 -o -").quiet();
    assert!(out.contains("#N Block\n#O Nobody\n#C Still.\n"), "{out}");
}

#[test]
fn a_format_keeps_the_rule_or_is_refused_before_the_run() {
    let shell = Shell::new().with_file("far.rle", FAR_GLIDER);
    for file in ["far.cells", "far.lif"] {
        shell.run(&format!("run far.rle -g 0 -o {file}")).says(0, "generation 40");
        assert_eq!(shell.run(&format!("run {file} --json")).json()["rule"], "B36/S23");
    }
    shell.run(&format!("{ENDLESS} --rule B3/S238 -o gun.json")).says(1, "cannot hold the rule B3/S238");
}

#[test]
fn cells_outside_the_grid_are_refused_unless_they_are_moved_or_cropped() {
    let shell = Shell::new().with_file("row.rle", "#CXRLE Pos=0,0\n5o!");
    let line = "run row.rle --rule Life:P5,5 -g 0 --json";
    shell.run(line).says(1, "outside the grid");
    shell.run(&format!("{line} --shift 1,0")).says(1, "outside the grid");
    assert_eq!(shell.run(&format!("{line} --shift -2,0")).json()["population"], 5);
    assert_eq!(shell.run(&format!("{line} --crop 0,0,3,1")).json()["population"], 3);
}

#[test]
fn nothing_is_replaced_that_the_command_cannot_write_again() {
    let search = include_str!("../search/released/soups-1.json");
    for (name, text, line, words) in [
        ("a.json", search, "run glider -o a.json", "no pattern"),
        ("a.json", search, "run glider --csv a.json", "search's result"),
        ("a.json", search, "bench glider -o a.json", "search's result"),
        ("a.rle", "3o!", "run a.rle --csv ./a.rle", "it is the input"),
        ("a.csv", "0,1,0\n1,1,1", "bench a.csv -o a.csv", "it is the input"),
        ("a.svg", "3o!", "render a.svg -o a.svg", "it is the input"),
        ("a.rle", "3o!\n2o$2o!", "run a.rle -o a.rle", "its other patterns"),
        ("a.rle", "x = 2, y = 1, rule = LifeHistory\nAB!", "run a.rle -o a.rle --rule Life", "the marks"),
        (
            "a.rle",
            "x = 2, y = 1, rule = LifeHistory\nAB!",
            "run a.rle -o a.rle --format life106",
            "the marks",
        ),
        ("a.json", r#"{"by": "me", "board": [[1]]}"#, "run a.json -o a.json", "other fields"),
        ("a.json", "[[1,1,0],[1,1,0],[0,0,0]]", "run a.json -o a.json", "the dead border"),
        ("a.cells", "!Name: Mine\nOO.\nOO.", "run a.cells -o a.cells", "the dead border"),
        ("a.lif", "#Life 1.05\n#D Mine\n***", "run a.lif -o a.lif", "its comments"),
    ] {
        let shell = Shell::new().with_file(name, text);
        shell.run(line).says(1, words);
        assert_eq!(shell.read(name), text, "{line}");
    }
    let shell = Shell::new().with_file("a.rle", "3o!\n2o$2o!");
    let mut from_input = shell.command("run - -o a.rle");
    from_input.stdin(std::fs::File::open(shell.path("a.rle")).unwrap());
    Ran::from(from_input.output().unwrap()).says(1, "its other patterns");
    shell.with_file("b.rle", "#C Mine\n3o!").run("run b.rle -o b.rle").quiet();
}

#[test]
fn a_limit_on_a_files_size_is_an_error() {
    for output in ["-o a.rle", "-o - > b.rle"] {
        let shell = Shell::new().with_file("a.rle", "old");
        let script = format!("ulimit -f 1; exec \"$0\" run random:200x200 -g 0 {output}");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_sparselife")]).current_dir(shell.path(""));
        Ran::from(command.output().unwrap()).says(1, "large");
        assert_eq!(shell.read("a.rle"), "old");
    }
}

#[test]
fn the_users_text_stays_text() {
    let shell = Shell::new().with_file("a.rle", "#N =1+1\n#CXRLE Pos=-5,0\n3o!");
    let line = shell.run("identify a.rle --csv").quiet();
    assert!(line.contains(",'=1+1,") && line.contains(",-5,"), "{line}");
    let shell = shell.with_file("@b.rle", "3o!");
    assert!(shell.run("bench @b.rle -g 1 --csv --allowance 600").quiet().contains("\n'@b"));
    for line in ["run glider -g \x1b[2J\x07", "run glider --\x07", "\x07", "run glider --engine \x07"] {
        let ran = shell.run(line).says(2, "\\u{7}");
        assert!(!ran.err.contains(['\x1b', '\x07']), "{ran:?}");
    }
}

#[test]
fn a_named_format_wins_over_the_ending_and_needs_no_file() {
    let shell = Shell::new();
    shell.run("run blinker -g 0 --format life106 -o blinker.txt").quiet();
    assert_eq!(shell.read("blinker.txt"), "#Life 1.06\n0 0\n1 0\n2 0\n");
    assert_eq!(shell.run("run blinker -g 0 --format board").quiet(), "[[1,1,1]]\n");
}

#[test]
fn the_report_makes_way_for_a_pattern_on_standard_output() {
    let ran = Shell::new().run("run blinker -g 2 -o - --json").says(0, "\"population\":3");
    assert!(ran.out.ends_with("\n3o!\n"), "{ran:?}");
}

#[test]
fn a_destination_that_cannot_work_fails_before_the_run() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("folder.rle")).unwrap();
    shell.run(&format!("{ENDLESS} -o gun.txt")).says(1, "gun.txt: the ending names no format");
    shell.run(&format!("{ENDLESS} -o missing/gun.rle")).says(1, "missing/gun.rle: ");
    shell.run(&format!("{ENDLESS} -o folder.rle")).says(1, "a folder");
    shell.run(&format!("{ENDLESS} -o gun.rle --format apgcode")).says(1, "not written");
    assert_eq!(shell.files(), ["folder.rle"]);
}

#[test]
fn a_pattern_too_large_for_its_format_leaves_the_old_file() {
    let shell = Shell::new().with_file("gun.cells", "old");
    shell.run("run gosper-gun -g 1e12 -o gun.cells").says(1, "macrocell");
    assert_eq!(shell.read("gun.cells"), "old");
}

#[test]
fn a_stopped_run_too_large_for_its_format_is_saved_as_macrocell() {
    let shell = Shell::new()
        .with_file("far.lif", "#Life 1.06\n0 0\n1000000 1000000\n")
        .with_file("far.cells.mc", "old");
    shell
        .run("run far.lif --timeout 0 -o far.cells")
        .says(1, "time limit")
        .says(1, "saved as far.cells.2.mc");
    assert_eq!(shell.read("far.cells.mc"), "old");
    assert_eq!(shell.run("run far.cells.2.mc -g 0 --json").json()["population"], 2);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let shell = Shell::new();
    for line in ["run -", "run - --json", "run - -o -", "step -", "compare - -g 9"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = shell.command(line).stdout(writer).spawn().unwrap();
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"[[1,1,1]]").unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).quiet(), "", "{line}");
    }
}
