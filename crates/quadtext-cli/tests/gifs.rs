//! A GIF shows what a PNG shows at each time, and loops as its clips do.

use image::codecs::gif::{GifDecoder, GifEncoder, Repeat};
use image::{AnimationDecoder, Delay, Frame, Rgba, RgbaImage};
use std::io::Cursor;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

fn render(folder: &Path, name: &str, arguments: &[&str]) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadtext"));
    command.current_dir(folder).args(["render", "-o", name]).args(arguments);
    assert!(command.status().unwrap().success());
    std::fs::read(folder.join(name)).unwrap()
}

fn frames(gif: &[u8]) -> Vec<Frame> {
    GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().collect_frames().unwrap()
}

#[test]
fn each_frame_is_close_to_the_picture_for_its_time() {
    let folder = tempfile::tempdir().unwrap();
    for background in ["#234", "#0000"] {
        let flags = ["<sprite=coin height=40> gg 🌈", "--background", background];
        let mut time = Duration::from_millis(10);
        let frames = frames(&render(folder.path(), "out.gif", &flags));
        assert!(frames.len() > 2);
        for frame in frames {
            let seconds = time.as_secs_f32().to_string();
            let png =
                render(folder.path(), "out.png", &[&flags[..], &["--time", &seconds]].concat());
            let picture = image::load_from_memory(&png).unwrap().into_rgba8();
            assert_eq!(frame.buffer()[(0, 0)], picture[(0, 0)]);
            let mut error = 0;
            for (Rgba(got), Rgba(wanted)) in frame.buffer().pixels().zip(picture.pixels()) {
                assert_eq!(got[3] == 255, wanted[3] >= 128);
                let channels = (0..3).filter(|_| got[3] == 255);
                error +=
                    channels.map(|at| usize::from(got[at].abs_diff(wanted[at]))).sum::<usize>();
            }
            assert!(error < picture.len() / 2, "{error} in {} bytes", picture.len());
            time += frame.delay().into();
        }
    }
}

#[test]
fn a_clip_that_stops_makes_a_gif_that_stops() {
    let folder = tempfile::tempdir().unwrap();
    for (repeat, expected, loops) in
        [(Repeat::Finite(1), &[0, 255, 0, 255][..], false), (Repeat::Infinite, &[0, 255], true)]
    {
        let mut emote =
            GifEncoder::new(std::fs::File::create(folder.path().join("e.gif")).unwrap());
        emote.set_repeat(repeat).unwrap();
        for red in [0, 255] {
            let square = RgbaImage::from_pixel(4, 4, Rgba([red, 0, 0, 255]));
            let delay = Delay::from_numer_denom_ms(50, 1);
            emote.encode_frame(Frame::from_parts(square, 0, 0, delay)).unwrap();
        }
        drop(emote);
        let gif = render(folder.path(), "out.gif", &["<sprite=e>", "--sprites", "e.gif"]);
        let reds: Vec<_> = frames(&gif).iter().map(|frame| frame.buffer()[(16, 18)][0]).collect();
        let has_loop = gif.windows(8).any(|bytes| bytes == b"NETSCAPE");
        assert_eq!((&reds[..], has_loop), (expected, loops));
    }
}
