//! `quadtext chat`: a file of messages as player text, drawn through a chat log.

use crate::arguments::{Chat, Look, TextBox};
use crate::film::{self, Canvas, Layer, Length};
use crate::setup::{self, Setup};
use crate::{input, terminal};
use anyhow::{Context, Result};
use quadtext::glam::Vec2;
use quadtext::markup::{FillError, Rules, Template};
use quadtext::{ChatLog, Document, DrawnChat, Engine, Limits, Message};
use std::path::Path;
use std::time::Duration;

const WIDTH: f32 = 400.0;
/// Without a height, the view is as tall as its messages, up to this.
const TALLEST: f32 = 600.0;
const NAME_COLORS: [&str; 8] = ["#8cf", "#f9a", "#9e9", "#c9f", "#fc8", "#8ee", "#ee8", "#aaf"];

pub fn run(arguments: &Chat) -> Result<()> {
    let text = input::read_text(&arguments.log)?;
    let mut setup = Setup::new(&arguments.resources, 1.0)?;
    let (lines, mut log) = (LineReader::new(&setup.engine), new_log(&arguments.text_box));
    let numbered = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let old = numbered.clone().count().saturating_sub(most_in_view(&arguments.text_box));
    for (index, (line, number)) in numbered.enumerate() {
        // A line that cannot show is read only if it may be an error.
        if index >= old || line.len() > Limits::default().message_bytes / 2 {
            let place =
                || format!("cannot show line {number} of {}", input::name_of(&arguments.log));
            log.append(message(lines.read(line).with_context(place)?)).with_context(place)?;
        }
    }
    write(&mut log, &mut setup, &arguments.text_box, &arguments.look, &arguments.output)
}

/// A template whose `{text}` has `:name:` emotes from the engine's sheets, and web links.
pub fn template(source: &str, engine: &Engine) -> Template {
    Template::new(source).rules("text", Rules::new().emotes(engine.sprites().names()).web_links())
}

/// Reads `name: message`, or a message without a name.
pub struct LineReader {
    named: Template,
    nameless: Template,
}

impl LineReader {
    pub fn new(engine: &Engine) -> Self {
        let template = |source| template(source, engine);
        Self {
            named: template("<color={color}><b>{name}</b></color>: {text}"),
            nameless: template("{text}"),
        }
    }

    pub fn read(&self, line: &str) -> Result<Document, FillError> {
        // In "well played :wave: all", the colon before the space ends an emote and not a name.
        let is_name = |name: &str| !name.is_empty() && !name.contains(':');
        let Some((name, text)) = line.split_once(": ").filter(|(name, _)| is_name(name)) else {
            return self.nameless.fill(&[("text", line)]);
        };
        let color = NAME_COLORS[name.bytes().map(usize::from).sum::<usize>() % NAME_COLORS.len()];
        self.named.fill(&[("color", color), ("name", name), ("text", text)])
    }
}

/// Its animations start at zero, as a label's do, so that `--time` chooses their frames.
pub fn message(document: Document) -> Message {
    Message::new(document).at(Duration::ZERO)
}

pub fn new_log(text_box: &TextBox) -> ChatLog {
    let size = (text_box.width.unwrap_or(WIDTH), text_box.height.unwrap_or(TALLEST));
    ChatLog::new(size).capacity(most_in_view(text_box)).style(setup::style(text_box))
}

/// No message is less than a pixel high.
fn most_in_view(text_box: &TextBox) -> usize {
    text_box.height.unwrap_or(TALLEST).ceil() as usize
}

/// Draws the newest messages that fit.
pub fn write(
    log: &mut ChatLog,
    setup: &mut Setup,
    text_box: &TextBox,
    look: &Look,
    output: &Path,
) -> Result<()> {
    let Setup { engine, scale, .. } = setup;
    keep_whole_messages(log, engine);
    if text_box.height.is_none() {
        let unused =
            log.in_view().next().map_or(TALLEST - 1.0, |oldest| oldest.rect.min.y.max(0.0));
        log.set_size(log.bounds().size() - Vec2::Y * unused);
    }
    let mut length = Length::starting_at(look.time);
    for layout in log.in_view().map(|message| message.layout) {
        layout.warnings().for_each(|warning| terminal::report(format_args!("warning: {warning}")));
        length.add_images(layout);
    }
    let canvas = Canvas::new(log.bounds().size(), *scale, look)?;
    film::write(output, canvas, &length, |canvas, now| {
        let DrawnChat { text, sprites, origin, changes, next_change, .. } = log.draw(engine, now);
        canvas.paint(&[Layer { text, sprites, origin, changes }], engine.end_frame());
        next_change
    })
}

/// Drops a message that the top edge cuts, unless it is the only one.
fn keep_whole_messages(log: &mut ChatLog, engine: &mut Engine) {
    log.layout(engine);
    log.set_capacity(log.in_view().filter(|message| message.rect.min.y >= 0.0).count());
    log.layout(engine);
}
