//! Files on disk.

use std::fs;
use std::io;
use std::path::Path;

use sparselife::format::{Format, Reader, Writer, save_atomically};
use sparselife::{ErrorKind, Pattern};
use tempfile::tempdir;

use crate::{WRITTEN, pair};

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_ending_chooses_the_format_and_the_compression() {
    let folder = tempdir().unwrap();
    for (format, ending) in WRITTEN.into_iter().zip(["rle", "mc", "cells", "lif", "json"]) {
        for gz in if cfg!(feature = "gzip") { &["", ".gz"][..] } else { &[""] } {
            let path = folder.path().join(format!("pair.{ending}{gz}"));
            assert_eq!(pair((0, 0)).save(&path).unwrap(), []);
            assert_eq!(fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]), !gz.is_empty());
            let loaded = Reader::new().open(&path).unwrap();
            assert_eq!((loaded.format(), loaded.pattern()), (format, &pair((0, 0))));
        }
    }
}

#[test]
fn the_name_of_a_file_says_nothing_about_its_content() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pair.rle.gz");
    Writer::new().format(Format::Life106).gzip(false).save(&pair((2, 3)), &path).unwrap();
    assert_eq!(Pattern::open(&path).unwrap(), pair((2, 3)));
}

#[test]
fn errors_name_the_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("gun.rle");
    let missing = Pattern::open(&path).unwrap_err();
    assert_eq!((missing.path(), missing.io_kind()), (Some(&*path), Some(io::ErrorKind::NotFound)));

    fs::write(&path, "x = 1, y = 1\nok!").unwrap();
    let message = Pattern::open(&path).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}:2:2: unexpected 'k'", path.display())), "{message}");
    assert_eq!(Reader::new().max_text(5).open(&path).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old.rle");
    fs::write(&path, "old").unwrap();
    let fill_the_disk = |file: &mut dyn io::Write| -> sparselife::Result<()> {
        file.write_all(&[b'o'; 100_000])?;
        Err(io::Error::from(io::ErrorKind::StorageFull).into())
    };
    assert_eq!(save_atomically(&path, fill_the_disk).unwrap_err().path(), Some(&*path));
    assert!(save_atomically(folder.path().join("new.rle"), fill_the_disk).is_err());
    assert!(Writer::new().format(Format::Life105).save(&pair((0, 0)), &path).is_err());
    assert!(pair((0, 0)).save(folder.path().join("new.txt")).is_err());
    assert_eq!((fs::read_to_string(&path).unwrap(), count_files(folder.path())), ("old".into(), 1));
}

#[test]
fn saves_side_by_side_do_not_mix() {
    let folder = tempdir().unwrap();
    let [outer, inner] = ["outer", "inner"].map(|name| folder.path().join(name));
    save_atomically(&outer, |file| {
        save_atomically(&inner, |file| Ok(file.write_all(b"inner")?))?;
        Ok(file.write_all(b"outer")?)
    })
    .unwrap();
    assert_eq!([outer, inner].map(|path| fs::read_to_string(path).unwrap()), ["outer", "inner"]);
}

#[test]
fn a_closed_pipe_is_told_apart() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let error = Writer::new().write(&pair((0, 0)), writer).unwrap_err();
    assert_eq!(error.io_kind(), Some(io::ErrorKind::BrokenPipe));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [link, target] = ["link.rle", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    pair((0, 0)).save(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    pair((1, 1)).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Pattern::open(&target).unwrap(), pair((1, 1)));
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    use std::io::{Read, Write};
    use std::os::fd::AsRawFd;

    let save_to =
        |descriptor| save_atomically(format!("/dev/fd/{descriptor}"), |file| Ok(file.write_all(b"new")?));
    let (mut reader, writer) = io::pipe().unwrap();
    save_to(writer.as_raw_fd()).unwrap();
    let mut received = [0; 3];
    reader.read_exact(&mut received).unwrap();
    assert_eq!(&received, b"new");

    let mut log = tempfile::NamedTempFile::new().unwrap();
    log.write_all(b"old ").unwrap();
    save_to(log.as_raw_fd()).unwrap();
    assert_eq!(fs::read_to_string(log.path()).unwrap(), "old new");
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_descriptor_keeps_its_order() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    // As after `> log` in a shell, the descriptor does not append.
    let mut log = tempfile::NamedTempFile::new().unwrap();
    for folder in ["/dev/fd", "/proc/self/fd"] {
        log.write_all(b"before ").unwrap();
        save_atomically(format!("{folder}/{}", log.as_raw_fd()), |file| Ok(file.write_all(b"saved ")?))
            .unwrap();
    }
    log.write_all(b"after").unwrap();
    assert_eq!(fs::read_to_string(log.path()).unwrap(), "before saved before saved after");
}

#[test]
fn many_saves_at_once_each_leave_a_complete_file() {
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        for x in 0..4 {
            let path = folder.path().join(format!("{x}.rle"));
            scope.spawn(move || {
                for y in 0..25 {
                    pair((x, y)).save(&path).unwrap();
                    assert_eq!(Pattern::open(&path).unwrap(), pair((x, y)));
                }
            });
        }
    });
    assert_eq!(count_files(folder.path()), 4);
}

#[cfg(unix)]
#[test]
fn a_file_with_other_hard_links_stays_one_file() {
    let folder = tempdir().unwrap();
    let [path, second_name] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&path, "old").unwrap();
    fs::hard_link(&path, &second_name).unwrap();
    for content in ["longer than before", "short", ""] {
        save_atomically(&path, |file| Ok(file.write_all(content.as_bytes())?)).unwrap();
        assert_eq!(
            (fs::read_to_string(&second_name).unwrap(), count_files(folder.path())),
            (content.into(), 2)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_target_is_overwritten_when_renaming_fails() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    save_atomically(&path, |file| {
        // Any user can make the rename fail like this; a mount point takes privileges.
        let files = fs::read_dir(folder.path())?.map(|entry| entry.unwrap().path());
        files.filter(|other| *other != path).try_for_each(fs::remove_file)?;
        Ok(file.write_all(b"new")?)
    })
    .unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn json_that_is_no_pattern_is_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("census.json");
    let search = include_str!("../search/released/soups-1.json");
    for (old, is_kept) in
        [(search, true), ("[{\"seconds\": 1}]", true), ("{\"board\": [[1]]}", false), ("[[1]]", false)]
    {
        fs::write(&path, old).unwrap();
        assert_eq!(pair((0, 0)).save(&path).is_err(), is_kept, "{old}");
        assert_eq!(fs::read_to_string(&path).unwrap() == old, is_kept, "{old}");
    }
}

#[cfg(unix)]
#[test]
fn a_writable_file_in_a_read_only_folder_is_saved() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let path = folder.path().join("pair.rle");
    fs::write(&path, "old ".repeat(100)).unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o555)).unwrap();
    let outcome = pair((0, 0)).save(&path);
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
    outcome.unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), pair((0, 0)).to_rle().unwrap());
}

#[cfg(unix)]
#[test]
fn a_folder_that_has_gone_is_named() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("results");
    let path = folder.join("pair.rle");
    let before = pair((0, 0)).save(&path).unwrap_err();
    fs::create_dir(&folder).unwrap();
    let during = save_atomically(&path, |_| Ok(fs::remove_dir_all(&folder)?)).unwrap_err();
    for error in [before, during] {
        assert_eq!(error.io_kind(), Some(io::ErrorKind::NotFound));
        assert!(error.to_string().contains(&format!("the folder {} does not exist", folder.display())));
    }
}
