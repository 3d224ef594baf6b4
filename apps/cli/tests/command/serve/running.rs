//! What whoever runs a server relies on.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use super::{Process, wait_until};

#[test]
#[cfg(unix)]
fn a_clean_stop_leaves_one_whole_file_and_a_backup_can_be_copied_over_it() {
    let mut server = Process::start("");
    let [mut red, yellow] = server.connect_four();
    red.play(3);
    server.stop();
    let mut names: Vec<_> =
        fs::read_dir(server.folder()).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["matches.sqlite", "server.lock"]);
    let backup = fs::read(server.database()).unwrap();

    server.restart();
    assert_eq!(server.bring_back(&yellow).play(3).step(), 2);
    server.stop();
    fs::write(server.database(), backup).unwrap();
    server.restart();
    assert_eq!(server.bring_back(&yellow).hear("update")["position"]["step"], 1);
}

#[test]
fn a_backup_of_a_running_server_is_restored_after_a_crash() {
    let mut server = Process::start("");
    let [mut red, mut yellow] = server.connect_four();
    red.play(3);
    let backup = server.data.path().join("backup.sqlite");
    let database = Connection::open(server.database()).unwrap();
    database.execute("VACUUM INTO ?", [backup.to_str()]).unwrap();
    drop(database);
    yellow.play(3);
    server.restore(&backup);
    assert_eq!(server.bring_back(&yellow).hear("update")["position"]["step"], 1);
}

#[test]
#[cfg(unix)]
fn only_its_owner_can_read_the_database_even_if_it_was_open_to_all() {
    use std::os::unix::fs::PermissionsExt;
    let mut server = Process::start("");
    server.connect_four();
    let folder = server.folder();
    let mode = |name| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    let names = ["matches.sqlite", "matches.sqlite-wal", "matches.sqlite-shm"];
    assert_eq!((mode("."), names.map(mode)), (0o700, [0o600; 3]));

    server.kill();
    for name in names {
        fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o644)).unwrap();
    }
    server.restart();
    assert_eq!(names.map(mode), [0o600; 3]);
}

/// Which of two matches are left after a start, of which one was last seen 31 days ago and one 29.
fn kept_with(flags: &str) -> [bool; 2] {
    let mut server = Process::start(flags);
    let players = [31, 29].map(|days| (server.connect_four(), days));
    server.kill();
    let database = Connection::open(server.database()).unwrap();
    for ([red, _], days) in &players {
        let sql = "UPDATE visits SET at = at - 86400 * ? WHERE code = ?";
        assert_eq!(database.execute(sql, (days, red.code())), Ok(1));
    }
    server.restart();
    let sql = "SELECT count(*) FROM setups";
    let count = || database.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    wait_until("the old one is deleted", || flags.is_empty() || count() == 1);
    players.map(|([red, _], _)| {
        let back = json!({"return": {"code": red.code(), "token": red.welcome["token"]}});
        server.dial().say(&back).next().unwrap().get("welcome").is_some()
    })
}

#[test]
fn old_matches_are_deleted_only_if_that_is_asked_for() {
    assert_eq!(kept_with("--keep 30"), [false, true]);
    assert_eq!(kept_with(""), [true, true]);
}

#[test]
fn metrics_are_given_only_if_they_are_asked_for() {
    assert!(Process::start("").get("/metrics", "").starts_with("HTTP/1.1 404"));
    let server = Process::start("--metrics");
    let [mut red, _yellow] = server.connect_four();
    red.play(3);
    let names = ["matches", "connections", "moves_total", "matches_made_total", "database_failing"];
    assert_eq!(names.map(|name| server.metric(name)), [1, 2, 1, 1, 0]);
    let page = server.get("/metrics", "");
    assert!(page.contains("\n# TYPE turnback_moves_total counter\n") && !page.contains(red.code()));
}
