//! A data folder from the first release opens whole.

use std::fs;

use serde_json::Value;

use super::*;

#[test]
fn stored_settings_tickets_and_choices_are_all_taken_up() {
    let (home, stored) = (
        tempfile::tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/data"),
    );
    let ticket = fs::read_dir(stored.join("tickets")).unwrap().next().unwrap().unwrap().file_name();
    fs::create_dir(home.path().join("tickets")).unwrap();
    for file in ["settings.json".into(), "online.json".into(), Path::new("tickets").join(ticket)] {
        fs::copy(stored.join(&file), home.path().join(&file)).unwrap();
    }
    let mut user = User::opens(home.path());
    user.clicks("Play online").sees("Return: Bang!");
    assert_eq!(
        user.0.get_by_role_and_label(Role::TextInput, "Your name").value().as_deref(),
        Some("Ann")
    );

    // A change and its undoing have the app write back all that it read.
    fs::remove_file(home.path().join("settings.json")).unwrap();
    user.clicks("Back").clicks("Settings").clicks("Theme: Dark").clicks("Theme: Light");
    drop(user);
    let [now, then] = [home.path(), &stored].map(|it| {
        serde_json::from_slice::<Value>(&fs::read(it.join("settings.json")).unwrap()).unwrap()
    });
    for (key, value) in then.as_object().unwrap() {
        assert_eq!(&now[key], value, "{key}");
    }
}
