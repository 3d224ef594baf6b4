//! Output that goes to something other than a new file or a patient reader.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::Shell;

const SIM: &str = "sim connect-four --games 5 --bots random";

/// The report as CSV, and as it is printed.
fn reports(shell: &Shell) -> (String, String) {
    let printed = shell.run(&format!("{SIM} --csv plain.csv")).output;
    (shell.read("plain.csv"), printed)
}

#[test]
fn a_report_to_standard_output_joins_what_is_there() {
    let shell = Shell::new();
    let (csv, printed) = reports(&shell);
    shell.write("all.txt", "earlier\n");
    let appended = File::options().append(true).open(shell.path("all.txt")).unwrap();
    let fresh = File::create(shell.path("new.txt")).unwrap();
    for file in [appended, fresh] {
        let mut command = shell.command(&format!("{SIM} --csv /dev/stdout"));
        assert!(command.stdout(file).output().unwrap().status.success());
    }
    assert_eq!(shell.read("all.txt"), format!("earlier\n{csv}{printed}"));
    assert_eq!(shell.read("new.txt"), format!("{csv}{printed}"));
}

#[test]
fn a_report_goes_through_a_named_pipe_and_leaves_it_one() {
    let shell = Shell::new();
    let pipe = shell.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    assert_eq!(shell.run(&format!("{SIM} --csv pipe")).status, 0);
    assert!(fs::metadata(shell.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), reports(&shell).0);
}

#[test]
fn a_file_that_is_replaced_keeps_its_mode_and_the_links_to_it() {
    let shell = Shell::new();
    shell.write("own.csv", "old");
    fs::set_permissions(shell.path("own.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("own.csv", shell.path("link")).unwrap();
    symlink("later.html", shell.path("dangling")).unwrap();
    assert_eq!(shell.run(&format!("{SIM} --csv link --html dangling")).status, 0);
    assert_eq!(shell.read("own.csv"), reports(&shell).0);
    assert_eq!(fs::metadata(shell.path("own.csv")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(shell.read("later.html").contains("<html"));
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let shell = Shell::new();
    shell.write("a.scenario", "bang scenario 1\nseats: A, B, C, D\nexpect A life: 1\n");
    for (args, status) in [("test a.scenario", 1), ("test a.scenario --json", 1), (SIM, 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = shell.command(args).stdout(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(status), "{args}");
    }
}

#[test]
fn a_files_name_cannot_steer_the_terminal() {
    let ran = Shell::new().feed("play connect-four --log a\x1b[2Jb", "quit\n");
    assert!(ran.output.contains("Saved in a\u{fffd}[2Jb"), "{}", ran.output);
}
