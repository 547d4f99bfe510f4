//! The text of the JSON reports, with the fields in their released order.

use crate::shell::{GLIDER_BOARD, Shell};

/// `json` with the value of `field`, which is a time, replaced by 0.
fn without_time(json: &str, field: &str) -> String {
    let (before, rest) = json.split_once(&format!("\"{field}\":")).unwrap();
    let (time, after) = rest.split_once(',').unwrap();
    assert!(time.parse::<f64>().is_ok(), "{json}");
    format!("{before}\"{field}\":0,{after}")
}

#[test]
fn run_keeps_its_order() {
    let out = Shell::new().run("run glider -g 4 --engine tiles --kernel portable --json").quiet();
    let expected = concat!(
        r#"{"generation":4,"population":5,"bounds":{"x":1,"y":1,"width":3,"height":3},"rule":"B3/S23","#,
        r#""engine":"tiles","kernel":"portable","step_seconds":0,"stopped":null}"#,
    );
    assert_eq!(without_time(&out, "step_seconds").trim_end(), expected);
}

#[test]
fn compare_keeps_its_order() {
    let expected = concat!(
        r#"{"first_escape":3,"first_difference":4,"smallest_board":{"x":0,"y":0,"width":8,"height":8},"#,
        r#""board":{"x":0,"y":0,"width":3,"height":4},"generations":20,"differing_count":2,"#,
        r#""differing_cells":[[2,1],[2,2]]}"#,
    );
    assert_eq!(Shell::new().pipe(GLIDER_BOARD, "compare - -g 20 --json").quiet().trim_end(), expected);
}

#[test]
fn identify_keeps_its_order_and_lists_the_most_numerous_object_first() {
    let expected = concat!(
        r#"{"kind":"settles","period":null,"displacement":null,"speed":null,"apgcode":null,"name":null,"#,
        r#""lifespan":1103,"census":{"xs4_33":8,"xq4_153":6,"xp2_7":4,"xs6_696":4,"xs5_253":1,"xs6_356":1,"#,
        r#""xs7_2596":1},"emitted":null,"rate":null,"rule":"B3/S23","generation":"#,
    );
    let out = Shell::new().run("identify r-pentomino --json").quiet();
    assert!(out.starts_with(expected), "{out}");
}

#[test]
fn bench_keeps_its_order() {
    let out = Shell::new().run("bench glider -g 4 --engine tiles --allowance 600 --json").quiet();
    let out = without_time(&without_time(&out, "seconds"), "generations_per_second");
    let expected = concat!(
        r#"[{"pattern":"glider","engine":"tiles","generations":4,"population":5,"seconds":0,"#,
        r#""generations_per_second":0,"memory_bytes":"#,
    );
    assert!(out.starts_with(expected), "{out}");
}
