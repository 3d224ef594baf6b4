//! The user's settings, and the file that keeps them between runs.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use turnback_core::Problem;
use turnback_storage::{DataFolder, Disk, exists, rename, save_whole};

use crate::keys::KeyMap;
use crate::versioned;

/// Version 2 added the sound, and the keys to rewind and to mute.
const VERSION: u32 = 2;
const SCALE_PERCENT: RangeInclusive<u16> = 50..=200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    pub(crate) theme: Theme,
    pub(crate) scale_percent: u16,
    pub(crate) bot_pace: BotPace,
    /// Whether Undo stops at a draw or a reveal when several people play.
    pub(crate) fair_undo: bool,
    pub(crate) volume_percent: u8,
    pub(crate) is_muted: bool,
    pub(crate) keys: KeyMap,
}

impl Settings {
    /// From 0 to 1. The ear hears the square of a setting as even steps.
    pub(crate) fn volume(&self) -> f32 {
        (f32::from(self.volume_percent) / 100.0).powi(2)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::Dark,
            scale_percent: 100,
            bot_pace: BotPace::Normal,
            fair_undo: true,
            volume_percent: 70,
            is_muted: false,
            keys: KeyMap::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    Dark,
    Light,
}

/// How long bots take over a move in a turn-based game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BotPace {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl BotPace {
    pub(crate) fn per_move(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 1500,
            Self::Normal => 700,
            Self::Fast => 250,
            Self::Instant => 0,
        })
    }
}

pub(crate) struct SettingsFile {
    path: PathBuf,
    /// The file could not be understood, so it is moved aside and not written over.
    is_foreign: bool,
}

impl SettingsFile {
    pub(crate) fn in_folder(folder: &DataFolder) -> Self {
        Self { path: folder.path().join("settings.json"), is_foreign: false }
    }

    pub(crate) fn load(&mut self) -> Result<Settings, Problem> {
        if !exists(&self.path) {
            return Ok(Settings::default());
        }
        let loaded = Disk::read_text(&self.path).and_then(|text| {
            parse(&text).map_err(|cause| {
                let remedy = "The defaults are in use. Mend the file, or change any setting to start a new \
                              one; the old one is then kept as settings.json.old.";
                Problem::new(cause, remedy).in_file(self.path.display())
            })
        });
        self.is_foreign = loaded.is_err();
        loaded
    }

    /// Replaces the file in one step, so that a crash leaves either the old settings or the new.
    pub(crate) fn save(&mut self, settings: &Settings) -> Result<(), Problem> {
        if self.is_foreign && exists(&self.path) {
            rename(&self.path, &self.path.with_extension("json.old"))?;
        }
        self.is_foreign = false;
        let text = serde_json::to_string_pretty(settings).unwrap_or_default() + "\n";
        save_whole(&self.path, text).map_err(|problem| {
            Problem::new(format_args!("the settings are not saved ({problem})"), problem.remedy())
        })
    }
}

fn parse(text: &str) -> Result<Settings, String> {
    // Nothing in the file depends on letter case, and a person who edits it may use any.
    let settings: Settings = versioned::parse(&text.to_lowercase(), VERSION)?;
    if settings.volume_percent > 100 {
        return Err("`volume_percent` must be from 0 to 100".to_owned());
    }
    if !SCALE_PERCENT.contains(&settings.scale_percent) {
        let (least, most) = SCALE_PERCENT.into_inner();
        return Err(format!("`scale_percent` must be from {least} to {most}"));
    }
    Ok(Settings { version: VERSION, ..settings })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use egui::Key;

    use super::*;
    use crate::Button;
    use crate::keys::Binding;

    fn file_with(text: &str) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(&DataFolder::new(folder.path()));
        fs::write(&file.path, text).unwrap();
        (folder, file)
    }

    #[test]
    fn any_key_on_any_binding_is_kept() {
        let (_folder, mut file) = file_with("{}");
        let mut settings = Settings::default();
        for (index, &key) in Key::ALL.iter().enumerate() {
            settings.keys.bind(Binding::Pad(index % 4, Button::ALL[index % 5]), key);
            file.save(&settings).unwrap();
            assert_eq!(file.load().unwrap(), settings);
        }
    }

    #[test]
    fn a_key_that_is_taken_is_swapped() {
        let mut keys = KeyMap::default();
        keys.bind(Binding::Pause, Key::Space);
        assert_eq!(
            [Binding::Pause, Binding::Pad(0, Button::Action)].map(|it| keys.key(it)),
            [Key::Space, Key::P]
        );
    }

    #[test]
    fn an_older_file_keeps_a_key_that_is_now_the_default_of_something_new() {
        let (_folder, mut file) = file_with(r#"{"version": 1, "keys": {"pause": "Backspace"}}"#);
        let keys = file.load().unwrap().keys;
        assert_eq!(
            [Binding::Pause, Binding::Rewind].map(|it| keys.key(it)),
            [Key::Backspace, Key::P]
        );
    }

    #[test]
    fn a_file_edited_by_hand_may_be_partial_and_in_any_case() {
        let (_folder, mut file) =
            file_with("\u{feff}{\r\n\"Theme\": \"LIGHT\", \"keys\": {\"help\": \"f2\"}}\r\n");
        let settings = file.load().unwrap();
        assert_eq!((settings.theme, settings.keys.key(Binding::Help)), (Theme::Light, Key::F2));
    }

    #[test]
    fn a_file_that_is_not_understood_is_explained_and_kept() {
        for (text, cause) in [
            ("{\n\"theme\": ", "line 2"),
            (r#"{"version": 3, "new": 1}"#, "version 3"),
            (r#"{"volume_percent": 101}"#, "from 0 to 100"),
            (r#"{"scale_percent": 0}"#, "from 50 to 200"),
            (r#"{"keys": {"pause": "Warp"}}"#, "there is no key `warp`"),
        ] {
            let (folder, mut file) = file_with(text);
            let message = file.load().unwrap_err().to_string();
            assert!(message.contains("settings.json") && message.contains(cause), "{message}");
            file.save(&Settings::default()).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("settings.json.old")).unwrap(), text);
        }
    }
}
