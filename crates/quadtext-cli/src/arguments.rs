//! The commands and their flags. Scripts rely on these names.

use clap::{Args, Parser, ValueEnum};
use quadtext::glam::Vec2;
use quadtext::{Color, markup};
use std::path::PathBuf;
use std::time::Duration;

/// Rich text with inline images, laid out into meshes for games
#[derive(Parser)]
#[command(name = "quadtext", version)]
pub enum Command {
    /// Write an animated chat scene
    Demo(Demo),
    /// Draw tagged text into a PNG or an animated GIF
    Render(Render),
    /// Print the layout and meshes of tagged text as one line of JSON
    Layout(Layout),
    /// List the bad tags, unknown sprites and missing glyphs in files; exit with 1 if there are any
    Check(Check),
    /// Draw the newest lines of a file of "name: message", as player text, into a PNG or a GIF
    Chat(Chat),
    /// Time a file that has one literal message on each line
    Bench(Bench),
}

#[derive(Args)]
pub struct Demo {
    /// The picture to write: .gif or .png
    #[arg(short, long, default_value = "demo.gif")]
    pub output: PathBuf,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub source: Source,
    /// The picture to write: .png or .gif
    #[arg(short, long)]
    pub output: PathBuf,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Args)]
pub struct Layout {
    #[command(flatten)]
    pub source: Source,
    /// The point to hit-test for a link
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub hit: Option<Vec2>,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Args)]
pub struct Check {
    /// The files: .json, .po, .pot, .csv, .tsv, or else tagged text; - is standard input
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub host: crate::check::Host,
    #[command(flatten)]
    pub syntax: Syntax,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
}

#[derive(Args)]
pub struct Chat {
    /// The messages, one on each line; - is standard input
    pub log: PathBuf,
    /// The picture to write: .png or .gif
    #[arg(short, long)]
    pub output: PathBuf,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Args)]
pub struct Bench {
    /// The messages; - is standard input
    pub file: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub text_box: TextBox,
}

#[derive(Args)]
pub struct Source {
    /// The tagged text
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    pub text: Option<String>,
    /// Read the text from a file; - is standard input
    #[arg(long)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub syntax: Syntax,
}

#[derive(Args)]
pub struct Syntax {
    /// Take every line as a document of its own
    #[arg(long)]
    pub each_line: bool,
    /// Whose tags the text has
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub dialect: Dialect,
    /// Decode \n, \t, \uXXXX and the like
    #[arg(long)]
    pub escapes: bool,
    /// Take the text as a player's: no tags or escapes, but :name: emotes and web links
    #[arg(long)]
    pub player: bool,
}

#[derive(Args)]
pub struct Resources {
    /// A font file (TTF, OTF, WOFF, WOFF2 or BMFont): the primary, then fallbacks. After it may come
    /// ",pixelated" [default: the bundled fonts, then the system's]
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
    /// A sheet (.json, .atlas, .xml), an image (PNG, JPEG, GIF, WebP) or a folder of images; can be
    /// repeated. After it may come ",grid=WxH", ",image=FILE" (in place of the one that the sheet
    /// names) and ",nearest" or ",linear" [default: the demo sheet]
    #[arg(long, value_name = "FILE")]
    pub sprites: Vec<PathBuf>,
    /// Device pixels per layout pixel [default: 1; for demo, 2]
    #[arg(long, value_parser = scale, allow_negative_numbers = true)]
    pub scale: Option<f32>,
    /// The shaping back end
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub shaper: Shaper,
    /// The rasterising back end
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub rasterizer: Rasterizer,
    /// Whether the horizontal edges of small text are moved onto whole pixels
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub hinting: Switch,
}

#[derive(Args)]
pub struct TextBox {
    /// The font size in pixels
    #[arg(long, default_value_t = 16.0, value_parser = positive, allow_negative_numbers = true)]
    pub size: f32,
    /// The width to wrap at [default: no wrapping; for demo, chat and bench, 400]
    #[arg(long, value_name = "PX", value_parser = positive, allow_negative_numbers = true)]
    pub width: Option<f32>,
    /// The height of the text's box
    #[arg(long, value_name = "PX", value_parser = positive, allow_negative_numbers = true)]
    pub height: Option<f32>,
    /// What becomes of text that needs more than the height or the count of lines
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub overflow: Overflow,
    /// The most lines to show, or to put on a page
    #[arg(long, value_name = "N")]
    pub max_lines: Option<usize>,
    /// The page to show, counted from 1
    #[arg(long, value_name = "N", default_value = "1")]
    pub page: std::num::NonZeroUsize,
    /// The least font size to shrink to [default: half of --size]
    #[arg(long, value_name = "PX", value_parser = positive, allow_negative_numbers = true)]
    pub min_size: Option<f32>,
    /// How many graphemes and images to show [default: all]
    #[arg(long, value_name = "N")]
    pub reveal: Option<usize>,
    /// Where lines stand in the width
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub align: Align,
    /// The language, such as ja or zh-Hant, which picks local letter forms
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// The colour of the text: #rrggbb, #rrggbbaa or a name
    #[arg(long, default_value = "white", value_parser = color)]
    pub color: Color,
}

#[derive(Args)]
pub struct Look {
    /// The time that animations show, or start from in a GIF
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Duration,
    /// The colour behind the text in a picture
    #[arg(long, default_value = "#1d2029", value_parser = color)]
    pub background: Color,
    /// The margin of a picture, in its own pixels
    #[arg(long, value_name = "PX", default_value_t = 8)]
    pub padding: u16,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Dialect {
    #[default]
    Unity,
    Ngui,
    Bbcode,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Overflow {
    #[default]
    Visible,
    Clip,
    Truncate,
    Ellipsis,
    Shrink,
    Page,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Shaper {
    #[default]
    Harfrust,
    Rustybuzz,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Rasterizer {
    #[default]
    Default,
    Fontdue,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Switch {
    #[default]
    On,
    Off,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Align {
    #[default]
    Start,
    End,
    Left,
    Center,
    Right,
    #[value(alias = "justify")]
    Justified,
    Flush,
}

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&number: &f32| number > 0.0 && number.is_finite())
        .ok_or("expected a number above zero")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    Some(positive(text)?)
        .filter(|scale| (1.0 / 64.0..=64.0).contains(scale))
        .ok_or("expected a scale from 1/64 to 64")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, zero or more")
}

fn color(text: &str) -> Result<Color, &'static str> {
    markup::parse_color(text).ok_or("expected a colour, such as #ff8800 or orange")
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    let read =
        |(x, y): (&str, &str)| Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',')
        .and_then(read)
        .filter(|point| point.is_finite())
        .ok_or("expected two numbers, such as 40,12")
}
