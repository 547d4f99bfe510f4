//! A program that uses this crate shares its dependencies, and their features, with it. So do these
//! tests, which fail if we turn on a feature that changes what a dependency does.

#[test]
fn serde_json_reads_a_number_in_a_tagged_enum() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(tag = "t")]
    enum Action {
        Zoom { by: f64 },
    }
    let action: Action = serde_json::from_str(r#"{"t":"Zoom","by":1.5}"#).unwrap();
    assert_eq!(action, Action::Zoom { by: 1.5 });
}

#[test]
fn serde_json_sorts_the_keys_of_an_object() {
    assert_eq!(serde_json::json!({ "b": 1, "a": 2 }).to_string(), r#"{"a":2,"b":1}"#);
}

#[test]
fn clap_leaves_long_help_on_one_line() {
    let about = ["word"; 100].join(" ");
    let help = clap::Command::new("theirs").about(&about).render_help().to_string();
    assert!(help.contains(&about), "{help}");
}
