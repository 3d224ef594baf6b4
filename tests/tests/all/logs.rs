//! Writing logs, reading them back, and all that can happen to a file in between.

use std::fs;
use std::path::PathBuf;

use tempfile::{TempDir, tempdir};
use turnback_bomber::{Bomber, BomberSetup, Move};
use turnback_connect_four::ConnectFour;
use turnback_core::{Action, Bookmark, Game, Seat, Setup, Timeline};
use turnback_log::{LogText, ReadError, Replayed, transcribe};
use turnback_rules::AnyMatch;
use turnback_runtime::{Log, LogWriter, saved_matches};
use turnback_storage::{DataFolder, Disk};
use turnback_tests::Race;

const PLAYERS: [&str; 2] = ["human", "random"];

fn play(timeline: &mut Timeline<ConnectFour>, columns: &[usize]) {
    for &column in columns {
        timeline.append(Action::Play(Seat(timeline.state().step() as u8 % 2), column)).unwrap();
    }
}

fn played(columns: &[usize]) -> Timeline<ConnectFour> {
    let mut timeline = Timeline::new((), 1).unwrap();
    play(&mut timeline, columns);
    timeline
}

fn text_of<G: Game>(timeline: &Timeline<G>) -> String {
    String::from_utf8(transcribe(timeline, &PLAYERS)).unwrap()
}

/// The same match, as a writer takes it.
fn erased(timeline: &Timeline<ConnectFour>) -> AnyMatch {
    let text = LogText::new(String::new(), text_of(timeline).into());
    turnback_connect_four::rules().replay(&text, &mut drop).unwrap().game
}

fn bomber() -> Timeline<Bomber> {
    Timeline::new(BomberSetup::from_choices(&[("rules", "classic")], &Disk).unwrap(), 1).unwrap()
}

struct File {
    path: PathBuf,
    folder: TempDir,
}

impl File {
    fn with(contents: impl AsRef<[u8]>) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join("match.jsonl");
        fs::write(&path, contents).unwrap();
        Self { path, folder }
    }

    fn read<G: Game>(&self) -> Result<Replayed<G>, ReadError> {
        Log::open(&self.path)?.replay()
    }

    /// Opens it, plays a column, and gives the writer.
    fn go_on(&self, column: usize) -> LogWriter {
        let (mut timeline, mut writer) = self.reopen();
        play(&mut timeline, &[column]);
        writer.close(&erased(&timeline)).unwrap();
        writer
    }

    fn reopen(&self) -> (Timeline<ConnectFour>, LogWriter) {
        let log = Log::open(&self.path).unwrap();
        let restored = log.restore(&*turnback_connect_four::rules(), &mut drop).unwrap();
        (restored.game.typed().clone(), LogWriter::continuing(&log, &restored))
    }
}

#[test]
fn branches_switches_and_bookmarks_come_back_from_the_log() {
    let mark =
        |branch, step, note: Option<&str>| Bookmark::new(branch, step, note.map(String::from));
    let (file, mut timeline) = (File::with(""), played(&[0, 1, 2]));
    let mut writer = LogWriter::at(file.path.clone(), &erased(&timeline), &PLAYERS).unwrap();
    timeline.mark(mark(0, 1, Some("gone soon"))).unwrap();
    timeline.rewind(1).unwrap();
    play(&mut timeline, &[5]);
    timeline.mark(mark(1, 2, Some("a \"trap\"\u{1b}[2J"))).unwrap();
    writer.save(&erased(&timeline)).unwrap();
    timeline.switch(0).unwrap();
    play(&mut timeline, &[3]);
    timeline.mark(mark(0, 1, None)).unwrap();
    assert!(timeline.mark(mark(1, 3, Some("too late"))).is_err());
    writer.close(&erased(&timeline)).unwrap();

    let read = file.read::<ConnectFour>().unwrap().timeline;
    let tips = |timeline: &Timeline<ConnectFour>| {
        timeline.branches().iter().map(|line| line.tip().clone()).collect::<Vec<_>>()
    };
    assert_eq!((tips(&read), read.position()), (tips(&timeline), timeline.position()));
    let [Bookmark { branch: 1, step: 2, note: Some(note), .. }] = &read.bookmarks()[..] else {
        panic!("{:?}", read.bookmarks())
    };
    assert!(note.starts_with("a \"trap\"") && !note.contains('\u{1b}'));
}

#[test]
fn a_writer_that_lags_behind_rewinds_misses_no_line() {
    let (file, mut timeline) = (File::with(""), played(&[0]));
    let mut writer = LogWriter::at(file.path.clone(), &erased(&timeline), &PLAYERS).unwrap();
    writer.save(&erased(&timeline)).unwrap();
    for (columns, back_to) in [([1, 2], 1), ([3, 4], 2)] {
        play(&mut timeline, &columns);
        timeline.rewind(back_to).unwrap();
    }
    play(&mut timeline, &[5]);
    writer.save(&erased(&timeline)).unwrap();

    let tips = |timeline: &Timeline<ConnectFour>| {
        timeline.lines().map(|line| line.tip().clone()).collect::<Vec<_>>()
    };
    assert_eq!(tips(&file.read().unwrap().timeline), tips(&timeline));
    assert_eq!(timeline.state(), played(&[0, 3, 5]).state());
}

#[test]
fn ticks_are_written_as_runs_with_checkpoints_between() {
    let mut timeline = bomber();
    (0..300).try_for_each(|_| timeline.append(Action::Tick)).unwrap();
    timeline.append(Action::Play(Seat(0), Move::Bomb)).unwrap();
    let text = text_of(&timeline);
    let starts: Vec<_> =
        text.lines().skip(1).map(|line| line.split(",\"digest").next().unwrap()).collect();
    assert_eq!(
        starts,
        [
            r#"{"ticks":256}"#,
            r#"{"checkpoint":{"step":256"#,
            r#"{"ticks":44}"#,
            r#"{"play":{"seat":0,"move":"bomb"}}"#,
            r#"{"checkpoint":{"step":301"#,
        ]
    );
    assert_eq!(File::with(text).read().unwrap().timeline.state(), timeline.state());
}

#[test]
fn a_timeout_replays() {
    let mut timeline = Timeline::<Race>::new((), 1).unwrap();
    timeline.append(Action::Timeout(timeline.state().timers()[0])).unwrap();
    assert_eq!(
        File::with(text_of(&timeline)).read::<Race>().unwrap().timeline.state().world().turn,
        Seat(1)
    );
}

#[test]
fn a_log_cut_at_any_byte_opens_and_can_be_played_on() {
    let text = text_of(&played(&[3, 3]));
    for cut in text.find('\n').unwrap()..text.len() {
        let (kept, file) = (&text[..cut], File::with(&text[..cut]));
        let replayed = file.read::<ConnectFour>().unwrap();
        let moves = kept.matches(r#""move":3}}"#).count();
        assert_eq!(replayed.timeline.state().step(), moves);
        let is_cut_short = !kept.ends_with('\n') && !text[cut..].starts_with('\n');
        assert_eq!(replayed.warning.is_some(), is_cut_short, "{kept}");
        assert_eq!(fs::read_to_string(&file.path).unwrap(), kept);

        file.go_on(6);
        let again = file.read::<ConnectFour>().unwrap();
        assert_eq!((again.timeline.state().step(), again.warning), (moves + 1, None));
    }
}

/// A text as editors, and a power cut, may leave it.
fn saved_every_way(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    [
        format!("\u{feff}\r\n{}", text.replace('\n', " \r\n\r\n")).into_bytes(),
        format!("{text}\0\0\0").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn a_log_opens_and_goes_on_however_it_was_saved() {
    for bytes in saved_every_way(&text_of(&played(&[3, 3]))) {
        let file = File::with(bytes);
        let writer = file.go_on(6);
        let replayed = Log::open(writer.path()).unwrap().replay::<ConnectFour>().unwrap();
        assert_eq!(replayed.timeline.state(), played(&[3, 3, 6]).state());
    }
}

#[test]
fn damage_and_divergence_are_told_apart_and_name_their_line() {
    let text = text_of(&played(&[3, 4, 5]));
    for (from, to, diverges, expected) in [
        (r#""move":4"#, r#""move":2"#, true, ":5: at step 2 the replay does not match"),
        (
            r#""move":4"#,
            r#""move":9"#,
            true,
            ":4: after step 1 this is refused: there is no such column",
        ),
        (
            r#"{"play":{"seat":0,"move":5}}"#,
            r#"{"rewind":7}"#,
            true,
            ":6: after step 2 this is refused",
        ),
        (r#"{"play":{"seat":0,"move":5}}"#, "", true, ":7: at step 2 the replay does not match"),
        (r#""move":4}}"#, r#""move":"#, false, ":4: this line is damaged"),
        (r#""move":4"#, r#""move":"four""#, false, ":4: this line is damaged: invalid type"),
        (r#""version":1"#, r#""version":2"#, false, ":1: the log has format version 2"),
        (r#""revision":1"#, r#""revision":7"#, false, ":1: the log is of connect-four, revision 7"),
        (r#""human","#, "", false, ":1: 1 players are named for 2 seats"),
        (r#""version":1"#, r#""version":"1""#, false, ":1: this line is damaged: invalid type"),
        ("turnback-log", "turnback-log-index", false, ":1: this is not a Turnback log"),
        ("turnback-log", "diary", false, ":1: this is not a Turnback log"),
    ] {
        let error = File::with(text.replace(from, to)).read::<ConnectFour>().err().unwrap();
        assert!(error.to_string().contains(&format!("match.jsonl{expected}")), "{error}");
        assert_eq!(matches!(error, ReadError::Diverged(_)), diverges, "{error}");
    }
}

#[test]
fn absurd_runs_and_depths_are_refused_at_once() {
    let deep = format!(r#"{{"play":{{"seat":0,"move":{}}}}}"#, "[".repeat(100_000));
    for (line, cause) in
        [(r#"{"ticks":10000001}"#, "can hold 10000000 actions"), (&deep, "damaged")]
    {
        let error = File::with(format!("{}{line}\n{{\"ticks\":1}}", text_of(&bomber())))
            .read::<Bomber>()
            .err()
            .unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_big_file_is_judged_by_its_start_and_then_by_its_size() {
    let log = text_of(&played(&[3]));
    for (start, cause) in [("a film", "not a Turnback log"), (&log, "over 1024 MiB")] {
        let file = File::with(start);
        fs::File::options().write(true).open(&file.path).unwrap().set_len((1 << 30) + 1).unwrap();
        let error = Log::open(&file.path).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_first_line_may_be_longer_than_the_start_that_it_is_judged_by() {
    let padding = format!(r#"{}"game""#, " ".repeat(2 << 20));
    let file = File::with(text_of(&played(&[3])).replace(r#""game""#, &padding));
    assert_eq!(file.read().unwrap().timeline.state(), played(&[3]).state());
}

#[test]
fn two_programs_that_go_on_with_one_log_do_not_mix_their_moves() {
    for first_is_still_running in [true, false] {
        let file = File::with(text_of(&played(&[3])));
        let mut opened = file.reopen();
        let first = file.go_on(1);
        let first = first_is_still_running.then_some(first);
        if first.is_some() {
            opened = file.reopen();
        }
        let (mut late, mut second) = opened;
        play(&mut late, &[2]);
        second.save(&erased(&late)).unwrap();
        assert_eq!(second.path(), file.folder.path().join("match-2.jsonl"));

        drop((first, second));
        assert_eq!(file.read().unwrap().timeline.state(), played(&[3, 1]).state());
        let copy = fs::read_to_string(file.folder.path().join("match-2.jsonl")).unwrap();
        assert_eq!(copy, text_of(&late));
    }
}

#[test]
fn the_data_folder_lists_its_matches_and_passes_over_other_files() {
    let home = tempdir().unwrap();
    let folder = DataFolder::new(home.path());
    for columns in [&[0, 1, 0, 1, 0, 1, 0][..], &[3]] {
        let game = erased(&played(columns));
        LogWriter::in_folder(&folder, &game, &PLAYERS).close(&game).unwrap();
    }
    fs::write(home.path().join("matches/notes.txt"), "not a log").unwrap();
    let mut ended: Vec<_> = saved_matches(&folder).map(|saved| saved.outcome.is_some()).collect();
    ended.sort_unstable();
    assert_eq!(ended, [false, true]);
}

#[test]
fn a_match_is_listed_with_its_outcome_however_its_log_was_saved() {
    let home = tempdir().unwrap();
    let folder = DataFolder::new(home.path());
    fs::create_dir(folder.matches()).unwrap();
    let won = played(&[0, 1, 0, 1, 0, 1, 0]);
    let short = text_of(&won);
    let with_long_header = short.replacen('{', &format!("{{{}", " ".repeat(100_000)), 1);
    for bytes in [short, with_long_header].iter().flat_map(|text| saved_every_way(text)) {
        fs::write(folder.matches().join("match.jsonl"), bytes).unwrap();
        let saved = saved_matches(&folder).next().unwrap();
        assert_eq!(saved.players, PLAYERS);
        assert_eq!(saved.outcome, won.state().outcome());
    }
}

#[test]
fn a_last_line_that_is_whole_but_broken_is_damage_and_not_a_cut() {
    let file = File::with(text_of(&played(&[3])) + "{\"play\":{\"seat\":1,\"move\":1}\n");
    assert!(matches!(file.read::<ConnectFour>(), Err(ReadError::Damaged(_))));
}

#[test]
fn a_log_that_is_deleted_in_mid_match_is_written_again_whole() {
    let (file, mut timeline) = (File::with(""), played(&[0]));
    let mut writer = LogWriter::at(file.path.clone(), &erased(&timeline), &PLAYERS).unwrap();
    writer.save(&erased(&timeline)).unwrap();
    fs::remove_file(&file.path).unwrap();
    play(&mut timeline, &[1]);
    writer.save(&erased(&timeline)).unwrap();
    assert_eq!(fs::read_to_string(&file.path).unwrap(), text_of(&timeline));
}

#[test]
fn saving_replaces_nothing_and_keeps_files_that_name_each_other_together() {
    let folder = tempdir().unwrap();
    let save = |files: &[(&str, &str)]| {
        turnback_storage::save_together(folder.path(), files.iter().copied()).unwrap().remove(0)
    };
    assert_eq!(
        [save(&[("a.rs", "1")]), save(&[("a.rs", "1")])],
        [(); 2].map(|()| folder.path().join("a.rs"))
    );
    assert_eq!(save(&[("a.rs", "2")]), folder.path().join("a_2.rs"));
    assert_eq!(save(&[("a.rs", "3"), ("b.ron", "")]), folder.path().join("2/a.rs"));
}
