//! A log that has been through anything shows what a fresh one would, and what a plain column of
//! labels says that it should.

use crate::chat::view;
use crate::support::*;
use quadtext::glam::Vec2;
use quadtext::*;

const CAPACITY: usize = 40;
const SPACING: f32 = 3.0;
const PADDING: Vec2 = Vec2::new(5.0, 2.0);

/// What the log should hold, kept the slow way.
struct Model {
    messages: Vec<(MessageId, Document, u32)>,
    channels: Channels,
    size: Vec2,
}

impl Model {
    fn empty_log(&self) -> ChatLog {
        let mut log = ChatLog::new(self.size).capacity(CAPACITY);
        log.set_spacing(SPACING);
        log.set_bubble(Bubble::solid(BLUE).padding(PADDING));
        log.set_channels(self.channels.clone());
        log
    }

    fn fresh_log(&self, anchor: Option<Anchor>) -> ChatLog {
        let mut log = self.empty_log();
        for (id, document, channel) in &self.messages {
            let message = log.append(Message::new(document.clone()).channel(*channel)).unwrap();
            if let Some(anchor) = anchor.filter(|anchor| anchor.message == *id) {
                log.set_anchor(Some(Anchor { message, ..anchor }));
            }
        }
        log
    }

    /// Stacks every message that is shown, and cuts the view out of that.
    fn view(&self, anchor: Option<Anchor>, engine: &mut Engine) -> Vec<(String, f32)> {
        let (mut rows, mut bottom, mut scrolled) = (Vec::new(), 0.0, None);
        for (id, document, channel) in &self.messages {
            let mut label = Label::new(document.clone()).width(self.size.x - 2.0 * PADDING.x);
            let layout = label.layout(engine);
            if let Some(anchor) = anchor.filter(|anchor| anchor.message == *id) {
                let line = layout.lines().iter().rfind(|line| line.range.start <= anchor.offset);
                scrolled = Some(bottom + PADDING.y + line.unwrap().rect.min.y - anchor.y);
            }
            if self.channels.contains(*channel) {
                let top = bottom;
                bottom += (layout.size().y + 2.0 * PADDING.y).ceil() + SPACING;
                rows.push((document.text().to_owned(), top..bottom));
            }
        }
        let furthest = bottom - SPACING - self.size.y;
        assert!(scrolled.is_none_or(|scrolled| -0.01 < scrolled && scrolled < furthest + 0.01));
        let scrolled = scrolled.unwrap_or(furthest);
        rows.retain(|(_, row)| row.end > scrolled && row.start < scrolled + self.size.y);
        rows.into_iter().map(|(text, row)| (text, row.start + PADDING.y - scrolled)).collect()
    }

    fn change(&mut self, log: &mut ChatLog, random: &mut fastrand::Rng) {
        let (document, channel) = (any_document(random), random.u32(0..3));
        let message = Message::new(document.clone()).channel(channel);
        let index = random.usize(0..self.messages.len().max(1));
        let chosen = self.messages.get(index).map(|(id, ..)| *id);
        match (random.u32(0..14), chosen) {
            (0, _) if log.len() < CAPACITY => {
                self.messages.insert(0, (log.prepend(message).unwrap(), document, channel));
            }
            (1, Some(id)) => {
                log.edit(id, document.clone()).unwrap();
                self.messages[index].1 = document;
            }
            (2, Some(id)) => assert!(log.delete(id) && self.messages.remove(index).0 == id),
            (3, _) => {
                let all = [Channels::Only(vec![channel]), Channels::Except(vec![channel])];
                self.channels = all.get(random.usize(0..4)).cloned().unwrap_or_default();
                log.set_channels(self.channels.clone());
            }
            (4, _) => {
                self.size = Vec2::new(60.0 + random.f32() * 300.0, 10.0 + random.f32() * 200.0);
                log.set_size(self.size);
            }
            (5..=7, _) => log.scroll_by((random.f32() - 0.6) * 300.0),
            (8, _) => log.scroll_to_fraction(random.f32() * 1.2 - 0.1),
            (9, Some(id)) => log.scroll_to_message(id),
            _ => {
                self.messages.push((log.append(message).unwrap(), document, channel));
                self.messages.drain(..self.messages.len().saturating_sub(CAPACITY));
            }
        }
    }
}

fn any_document(random: &mut fastrand::Rng) -> Document {
    let pieces =
        ["gg ", "anyone ", "שלום ", "副本", "<b>", "<size=24>", "<sprite=a>", "<a href=x>", "<br>"];
    let pieces = (0..random.usize(0..10)).map(|_| pieces[random.usize(0..pieces.len())]);
    markup::parse(&pieces.collect::<String>()).unwrap()
}

#[test]
fn after_any_changes_the_view_is_that_of_a_fresh_log() {
    let mut engine = engine();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut model =
            Model { messages: Vec::new(), channels: Channels::All, size: Vec2::splat(150.0) };
        let mut log = model.empty_log();
        for step in 0..250 {
            // Odd seeds also pile up changes between frames.
            (0..=random.u64(0..=seed % 2 * 3)).for_each(|_| model.change(&mut log, &mut random));
            let (seen, context) =
                (view(&mut log, &mut engine), format!("seed {seed}, step {step}"));
            assert!(log.ids().eq(model.messages.iter().map(|(id, ..)| *id)), "{context}");

            let expected = model.view(log.anchor(), &mut engine);
            let agree =
                |(a, b): (&(String, f32), &(String, f32))| a.0 == b.0 && (a.1 - b.1).abs() < 0.01;
            assert!(
                seen.len() == expected.len() && seen.iter().zip(&expected).all(agree),
                "{context}: {seen:?} {expected:?}"
            );

            let mut fresh = model.fresh_log(log.anchor());
            let (aged, new) = (log.draw(&mut engine, START), fresh.draw(&mut engine, START));
            assert!((aged.text, aged.sprites) == (new.text, new.sprites), "{context}");
            assert_eq!(log.scrollbar(), fresh.scrollbar(), "{context}");
            engine.end_frame();
        }
    }
}
