//! `combine`, `find` and `collide`, and naming one pattern of a file.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn a_part_is_advanced_then_turned_then_placed() {
    let shell = Shell::new().with_file("a@b.rle", "#CXRLE Pos=-7,2\nx = 1, y = 1\no!");
    let text = shell.run("combine a@b.rle glider@-3,2,flip-left-right,+1").quiet();
    assert!(text.ends_with("o3bobo$4b2o$5bo!\n") && text.starts_with("#CXRLE Pos=-7,2"), "{text}");
    let report = shell.run("combine block block@1,1 --json").says(0, "overlap in 1 cell").out;
    assert!(report.starts_with(r#"{"population":7,"#), "{report}");
    for bad in ["glider@1", "glider@1,2,sideways", "glider@1,2,+1,rotate90", "glider@up,1,2"] {
        shell.run(&format!("combine {bad}")).says(2, bad);
    }
}

#[test]
fn a_name_takes_the_rule_of_the_other_parts_but_a_file_does_not() {
    let shell =
        Shell::new().with_file("high.rle", "x = 1, y = 1, rule = B36/S23\no!").with_file("life.rle", "o!");
    assert_eq!(shell.run("combine glider@9,9 high.rle --json").json()["rule"], "B36/S23");
    shell.run("combine life.rle@9,9 high.rle").says(1, "the rules differ");
}

#[test]
fn guns_on_the_flights_of_a_collision_repeat_it() {
    let shell = Shell::new();
    let way = &shell.run("collide glider glider --json").json()[0];
    let flight = format!(
        "{},{},{}",
        way["direction"].as_str().unwrap(),
        way["lane"],
        way["timing"].as_i64().unwrap() + 200
    );
    shell.run(&format!("combine gosper-gun@se,-1,192 gosper-gun@{flight} -o guns.rle")).quiet();
    let report = shell.run("identify guns.rle --json").json();
    assert_eq!(report["kind"], "settles");
    assert!(!report["census"].as_object().unwrap().contains_key("xq4_153"));
}

#[test]
fn find_lists_counts_removes_and_replaces() {
    let shell = Shell::new();
    shell.run("combine block eater@10,0,rotate180 -o a.rle").quiet();
    let place = json!([{"bounds": {"x": 10, "y": 0, "width": 4, "height": 4}, "orientation": "rotate180", "phase": 0}]);
    assert_eq!(shell.run("find eater a.rle --json").json(), place);
    assert_eq!(shell.run("find boat a.rle").quiet(), "0 matches\n");
    assert!(shell.run("find eater a.rle --remove").quiet().ends_with("2o$2o!\n"));
    shell.run("find eater a.rle -o a.rle").says(1, "it is the input");
    assert_eq!(shell.run("find block a.rle --replace boat -o a.rle").quiet(), "1 match replaced\n");
    assert_eq!(shell.run("find boat a.rle --count").quiet(), "1\n");
    assert_eq!(
        shell.run("objects a.rle --only eater,spaceship --json").json()[0]["orientation"],
        "rotate180"
    );
    shell.run("objects a.rle --only eatre").says(2, "did you mean eater");
}

#[test]
fn one_pattern_of_a_file_is_named_as_the_reports_print_it() {
    let shell = Shell::new();
    let text = shell.run("collide glider block -o all.rle").quiet();
    assert!(text.contains("nothing: 3 ways") && text.contains("6 ways with 4 outcomes"), "{text}");
    assert!(shell.run("search all.rle").quiet().contains("all.rle#5  [4 × beehive]"));
    assert!(shell.run("identify all.rle").quiet().contains("[4 × beehive]"));
    assert_eq!(shell.run("identify all.rle#5 --json").json()["title"], "4 × beehive");
    assert!(shell.command("run -g 0").arg("all.rle #5").output().unwrap().status.success());
    shell.run("run all.rle#7").says(1, "the file has #1 to #6");
    shell.run("run all.rle#5 -o all.rle").says(1, "its other patterns");

    shell.run("collide glider block -o all.svg").quiet();
    assert!(shell.read("all.svg").contains("#5: 4 × beehive"));
    shell.run("collide glider block -o all.mc").says(1, "must end in");
}

#[test]
fn a_stopped_search_carries_on_from_its_file_alone() {
    let shell = Shell::new();
    let options = "search -n 300 --seed k --symmetry D2_x --rule B38/S23";
    shell.run(&format!("{options} -o whole.json")).quiet();
    shell.run(&format!("{options} -o part.json --timeout 0")).says(1, "time limit");
    assert_eq!(shell.run("search -o part.json").status, Some(0));
    assert_eq!(shell.read("part.json"), shell.read("whole.json"));

    assert_eq!(shell.run("search part.json --json").json()["soups"], 300);
    shell.run("search -o part.json").says(0, "no soups that are still to run");
    shell.run("search -o part.json --rule Life").says(2, "its own rule");
    shell.run("search -o missing.json").says(2, "no file to carry on from");
}

#[test]
fn guns_get_one_table_whose_times_are_the_charts() {
    let shell = Shell::new().with_file("a_[b].rle", "3o!");
    let line = "bench gosper-gun bi-gun p60-gun a_[b].rle -g 1000 --engine tiles,hashlife --allowance 60";
    let markdown = shell.run(&format!("{line} --markdown -o c.svg -o c.png")).quiet();
    assert!(markdown.contains("| bi-gun | 46 | 46 | 56×17 | 44 | 2 × glider |"), "{markdown}");
    assert!(markdown.contains(r"| a\_\[b\].rle | 2 | - |") && markdown.contains("for 10^3 generations"));
    assert!(shell.read("c.svg").contains("seconds for 10^3 generations"));
    assert!(std::fs::read(shell.path("c.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(
        shell
            .run(&format!("{line} --table patterns --csv"))
            .quiet()
            .contains("\ngosper-gun,30,30,36,9,36,glider,1000,0.")
    );
}
