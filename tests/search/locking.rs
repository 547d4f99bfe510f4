//! One file serves one search at a time.

use std::path::Path;
use std::sync::Barrier;
use std::{fs, io, thread};

use sparselife::Control;
use sparselife::search::{Findings, Search, SearchFile};
use tempfile::TempDir;

use crate::{assert_says, soups};

#[track_caller]
fn assert_is_in_use(path: &Path) {
    let error = Search::new().seed("other").file(path).run(0..1).unwrap_err();
    assert_eq!(error.io_kind(), Some(io::ErrorKind::ResourceBusy));
    assert_says(soups("m", 0..20).save(path).unwrap_err(), "another search is using this file");
}

#[test]
fn a_file_stays_locked_from_save_to_save_and_is_free_afterwards() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("m.json");
    let search = Search::new().seed("m").file(&path).checkpoint(std::time::Duration::ZERO);
    let control = Control::new().on_progress(|_| assert_is_in_use(&path));
    search.extend(&mut Findings::default(), 0..10, control).unwrap();

    soups("m", 0..20).save(&path).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_lock_holds_under_every_name_of_the_file() {
    let folder = TempDir::new().unwrap();
    let [path, symbolic, hard] =
        ["m".repeat(255), "symbolic".into(), "hard".into()].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&path, &symbolic).unwrap();
    let file = SearchFile::lock(&symbolic).unwrap();
    assert_is_in_use(&path);
    file.save(&soups("m", 0..1)).unwrap();
    drop(file);

    fs::hard_link(&path, &hard).unwrap();
    let _file = SearchFile::lock(&path).unwrap();
    assert_is_in_use(&hard);
}

#[test]
fn searches_that_start_together_lose_no_soups() {
    for _ in 0..30 {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("m.json");
        let start = Barrier::new(3);
        let succeeds = |root: &str| {
            start.wait();
            Search::new().seed(root).threads(1).file(&path).run(0..1).is_ok()
        };
        let successes: u64 = thread::scope(|scope| {
            let threads = ["a", "b", "c"].map(|root| scope.spawn(move || succeeds(root)));
            threads.into_iter().map(|thread| u64::from(thread.join().unwrap())).sum()
        });
        assert_eq!(Findings::open(&path).unwrap().soups(), successes);
    }
}
