//! What `turnback-web` says when it cannot build. The browser's tests use what it does build.

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn it_names_what_is_missing_and_writes_over_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("index.html");
    std::fs::write(&own, "mine").unwrap();
    let repository = concat!(env!("CARGO_MANIFEST_DIR"), "/../..").as_ref();
    for (place, args, words) in [
        (folder.path(), vec![], "in the folder of a game"),
        (repository, vec!["--bin", "turnback-desktp"], "turnback-desktop"),
        (repository, vec!["--out", folder.path().to_str().unwrap()], "something else here"),
    ] {
        let ran = cargo_bin_cmd!("turnback-web").current_dir(place).args(args).assert().code(2);
        let errors = String::from_utf8_lossy(&ran.get_output().stderr);
        assert!(errors.contains(words), "{errors}");
    }
    assert_eq!(std::fs::read_to_string(own).unwrap(), "mine");
}
