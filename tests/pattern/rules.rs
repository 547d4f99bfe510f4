//! Making a rule from numbers, and asking it for them.

use sparselife::{ErrorKind, Grid, Rule};

#[test]
fn numbers_and_text_give_the_same_rule() {
    let cases: [(&str, &[u8], &[u8]); 4] = [
        ("B3/S23", &[3], &[2, 3]),
        ("B3678/S34678", &[3, 6, 7, 8], &[3, 4, 6, 7, 8]),
        ("B/S", &[], &[]),
        ("B1/S012345678", &[1], &[0, 1, 2, 3, 4, 5, 6, 7, 8]),
    ];
    for (text, birth, survival) in cases {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(Rule::new(birth, survival).unwrap(), rule);
        let on_torus = rule.with_grid(Grid::Torus { width: 5, height: 5 }).unwrap();
        assert_eq!(on_torus.birth().unwrap(), birth);
        assert_eq!(on_torus.survival().unwrap(), survival);
    }
    assert_eq!(Rule::new(&[3, 3], &[3, 2]).unwrap(), Rule::LIFE);
}

#[test]
fn impossible_numbers_are_refused() {
    let error = Rule::new(&[3], &[2, 23]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidRule);
    assert_eq!(error.to_string(), "the survival list has 23, but a cell has 0 to 8 neighbours");
    assert!(Rule::new(&[9], &[]).unwrap_err().to_string().contains("birth list has 9"));
}

#[test]
fn a_list_with_letters_has_no_numbers_but_answers_for_each_shape() {
    let just_friends: Rule = "B2-a/S12".parse().unwrap();
    assert_eq!(just_friends.birth(), None);
    assert_eq!(just_friends.survival(), Some(vec![1, 2]));
    let adjacent = [[true, true, false], [false; 3], [false; 3]];
    let apart = [[true, false, true], [false; 3], [false; 3]];
    assert!(!just_friends.is_alive_next(adjacent));
    assert!(just_friends.is_alive_next(apart));
}

#[test]
fn life_answers_for_every_neighbourhood_as_the_textbook_does() {
    for bits in 0..512 {
        let cells = [0, 3, 6].map(|row| [0, 1, 2].map(|column| bits >> (row + column) & 1 == 1));
        let in_block = cells.as_flattened().iter().filter(|&&alive| alive).count();
        assert_eq!(Rule::LIFE.is_alive_next(cells), in_block == 3 || (in_block == 4 && cells[1][1]));
    }
}
