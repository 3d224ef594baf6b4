//! A game's pictures, each read once, and on another thread where there are threads.

use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};
use turnback_cards_press::{Art, Picture, read_picture, read_sent_picture};
use turnback_platform::IN_BROWSER;
use turnback_storage::Disk;

/// Past so many, all are read afresh as they are needed.
const MAX_KEPT: usize = 300;

/// Where a game's pictures are.
#[derive(Clone, Copy)]
pub enum Gallery<'a> {
    Folder(&'a str),
    /// As the host of an online match has sent them.
    Sent(&'a turnback_rules::Pictures),
}

/// By their paths. One is none while it is being read, or if it cannot be.
type Pictures = Arc<Mutex<HashMap<String, Option<TextureHandle>>>>;

fn all(ctx: &Context) -> Pictures {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Pictures>(Id::unique("pictures")).clone())
}

/// Has them all read again, as they may have changed.
pub fn forget_pictures(ctx: &Context) {
    let forgotten = std::mem::take(&mut *all(ctx).lock());
    drop(forgotten);
}

/// The picture that a cell of `art` names, once it is to hand.
pub fn picture(ctx: &Context, gallery: Gallery, art: &str) -> Option<TextureHandle> {
    let Art::File(file) = Art::of(Some(art).filter(|it| it.contains('.'))?).ok()? else {
        return None;
    };
    let path = match gallery {
        Gallery::Folder(folder) => format!("{folder}/{file}"),
        Gallery::Sent(_) => file,
    };
    let pictures = all(ctx);
    if let Some(known) = pictures.lock().get(&path) {
        return known.clone();
    }
    if pictures.lock().len() >= MAX_KEPT {
        forget_pictures(ctx);
    }
    pictures.lock().insert(path.clone(), None);
    let sent = match gallery {
        Gallery::Folder(_) => None,
        Gallery::Sent(files) => Some(files.get(&path)?.clone()),
    };
    let ctx = ctx.clone();
    let load = move || {
        // One at a time, as a photograph takes much memory until it has been scaled down.
        static READING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = READING.lock();
        let read = sent.map_or_else(|| read_picture(&path, &Disk), |file| read_sent_picture(&file));
        let Ok(picture) = read else { return };
        let texture = texture(&ctx, &path, &picture);
        pictures.lock().insert(path, Some(texture));
        ctx.request_repaint();
    };
    if IN_BROWSER {
        load();
    } else {
        drop(std::thread::spawn(load));
    }
    None
}

fn texture(ctx: &Context, name: &str, picture: &Picture) -> TextureHandle {
    let image = ColorImage::from_rgba_unmultiplied(picture.size(), picture.bytes());
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    ctx.load_texture(name, image, options)
}
