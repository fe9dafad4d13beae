//! The keys that `quadtext layout` prints. Scripts rely on them.

use quadtext::glam::Vec2;
use quadtext::{Color, Drawn, Layout, Rect, TextureId};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use std::io::{self, Write};
use std::time::Duration;

#[derive(Serialize)]
pub struct Report<'a> {
    text: &'a str,
    width: f32,
    height: f32,
    lines: Vec<Line>,
    glyphs: Vec<Glyph>,
    images: Vec<Image<'a>>,
    links: Vec<Link<'a>>,
    text_mesh: Mesh<'a>,
    sprite_mesh: Mesh<'a>,
    hit: Option<Hit<'a>>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct Line {
    start: usize,
    end: usize,
    rect: [f32; 4],
    baseline: f32,
}

#[derive(Serialize)]
struct Glyph {
    id: u16,
    font: usize,
    cluster: u32,
    line: usize,
    x: f32,
    y: f32,
    advance: f32,
    size: f32,
    color: Hex,
}

#[derive(Serialize)]
struct Image<'a> {
    name: String,
    cluster: usize,
    line: usize,
    rect: [f32; 4],
    sprite: Option<&'a str>,
}

#[derive(Serialize)]
struct Link<'a> {
    target: &'a str,
    rects: Vec<[f32; 4]>,
}

#[derive(Serialize)]
struct Mesh<'a> {
    positions: Vec<[f32; 2]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<Hex>,
    indices: &'a [u32],
    batches: Vec<Batch>,
}

#[derive(Serialize)]
struct Batch {
    texture: u64,
    start: u32,
    end: u32,
}

#[derive(Serialize)]
struct Hit<'a> {
    target: &'a str,
}

#[derive(Serialize)]
struct Warning {
    offset: usize,
    message: String,
}

/// `#rrggbbaa`. There are five for each glyph, so it is written without `format!`.
struct Hex([u8; 4]);

impl From<Color> for Hex {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self([r, g, b, a])
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = [b'#'; 9];
        for (digits, byte) in text[1..].as_chunks_mut().0.iter_mut().zip(self.0) {
            *digits = [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        }
        serializer.serialize_str(str::from_utf8(&text).expect("hex digits are ASCII"))
    }
}

/// JSON lets DEL and the C1 controls stand as they are, but a terminal would obey them.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
            write!(output, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
            written = at + control.len_utf8();
        }
        output.write_all(&text.as_bytes()[written..])
    }
}

impl<'a> Report<'a> {
    pub fn write_line(&self, mut output: impl Write) -> io::Result<()> {
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut output, EscapeControls))?;
        writeln!(output)
    }

    pub fn new(drawn: &Drawn<'a>, time: Duration, pointer: Option<Vec2>) -> Self {
        let layout = drawn.layout;
        let line = |line: &quadtext::Line| Line {
            start: line.range.start,
            end: line.range.end,
            rect: rect(line.rect),
            baseline: line.baseline,
        };
        let warning = |warning: &quadtext::Warning| Warning {
            offset: warning.offset.0,
            message: warning.to_string(),
        };
        Self {
            text: layout.document().text(),
            width: layout.size().x,
            height: layout.size().y,
            lines: layout.lines().iter().map(line).collect(),
            glyphs: glyphs(layout),
            images: images(layout, time),
            links: links(layout),
            text_mesh: mesh(drawn.text),
            sprite_mesh: mesh(drawn.sprites),
            hit: pointer
                .and_then(|pointer| layout.link_at(pointer))
                .map(|link| Hit { target: link.target() }),
            warnings: layout.warnings().map(warning).collect(),
        }
    }
}

fn glyphs(layout: &Layout) -> Vec<Glyph> {
    let glyphs = layout.glyph_runs().flat_map(|run| {
        run.glyphs.iter().map(move |glyph| Glyph {
            id: glyph.id.0,
            font: run.font,
            cluster: glyph.cluster,
            line: run.line,
            x: glyph.position.x,
            y: glyph.position.y,
            advance: glyph.advance,
            size: run.size,
            color: run.color.into(),
        })
    });
    glyphs.collect()
}

fn images(layout: &Layout, time: Duration) -> Vec<Image<'_>> {
    let images = layout.images().map(|image| {
        let frame =
            image.clip.map(|clip| clip.frame_at(time)).filter(|frame| frame.sprite().is_some());
        let sprite = frame.map(|frame| frame.name());
        Image {
            name: image.name(),
            cluster: image.offset,
            line: image.line,
            rect: rect(image.rect),
            sprite,
        }
    });
    images.collect()
}

fn links(layout: &Layout) -> Vec<Link<'_>> {
    let links = layout.document().links().iter();
    let mut links: Vec<_> =
        links.map(|link| Link { target: link.target(), rects: Vec::new() }).collect();
    for (link, area) in layout.link_rects() {
        links[link.id().index()].rects.push(rect(area));
    }
    links.retain(|link| !link.rects.is_empty());
    links
}

fn mesh(mesh: &quadtext::Mesh) -> Mesh<'_> {
    let batches = mesh.batches.iter().map(|batch| {
        let (TextureId::Managed(texture) | TextureId::Host(texture, _)) = batch.texture;
        Batch { texture, start: batch.indices.start, end: batch.indices.end }
    });
    Mesh {
        positions: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
        uvs: mesh.vertices.iter().map(|vertex| vertex.uv).collect(),
        colors: mesh.vertices.iter().map(|vertex| Hex(vertex.color)).collect(),
        indices: &mesh.indices,
        batches: batches.collect(),
    }
}

fn rect(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.width(), rect.height()]
}
