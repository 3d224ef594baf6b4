use assert_cmd::Command;

/// What the program says when it is started with no display.
fn complaint(args: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnback-desktop"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    let ran = command.env("TURNBACK_DATA_DIR", home.path()).args(args).assert().code(2);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    String::from_utf8(ran.get_output().stderr.clone()).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_do() {
    let said = complaint(&["bomber"]);
    assert!(said.contains("Start it from a graphical desktop") && !said.contains(".rs:"), "{said}");
}

#[test]
fn mistakes_on_the_command_line_are_caught_before_any_window() {
    assert!(complaint(&["bombre"]).contains("Did you mean `bomber`?"));
    assert!(complaint(&["bomber", "--set", "players=9"]).contains("from 2 to 4"));
    assert!(complaint(&["--seed", "1"]).contains("need a game"));
}
