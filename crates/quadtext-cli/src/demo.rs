//! `quadtext demo`: a chat scene that needs no input.

use crate::arguments::Demo;
use crate::setup::{self, Setup};
use crate::{render, report};
use anyhow::Result;
use quadtext::markup;

const MESSAGES: [&str; 10] = [
    "<color=#ffd166><b>Guild</b></color> <i>The raid starts in five minutes</i> <sprite name=fire>",
    "<color=#8cf>Tank</color>: gg <quad name=smile#wink size=24 width=1 des=0 /> who wants the \
     <a href=item:42><sprite name=sword>[Iron Sword]</a>? Selling it for <s>400</s> 250\u{2060}<sprite name=coin>",
    "<color=#f9a>法师</color>: 今天打副本，明天休息。<sprite name=wave>",
    "<color=#9e9>忍者</color>: よろしくお願いします！<sprite name=heart>",
    "<color=#c9f>궁수</color>: 물약 <sprite name=potion> 세 개만 주세요",
    "<color=#fc8>Лекарь</color>: уже бегу, <b>держитесь</b> <sprite name=shield>",
    "<color=#8ee>योद्धा</color>: नमस्ते दोस्तों <sprite name=thumbs_up>",
    "<color=#ee8>นักเวท</color>: สวัสดีครับ ไปด้วยกันไหม <sprite name=cool>",
    "<color=#fa8>فارس</color>: وجدت <a href=item:7>[جوهرة نادرة]</a> <sprite name=gem> في المستوى 12",
    "<color=#aaf>קוסם</color>: כל הכבוד! <sprite name=star>",
];

pub fn run(arguments: &Demo) -> Result<()> {
    let mut setup = Setup::new(&arguments.resources, 2.0)?;
    let mut labels = Vec::new();
    for message in MESSAGES {
        labels.push(setup::label(markup::parse(message)?, &arguments.text_box, Some(400.0)));
    }
    render::write_column(
        &mut labels,
        &mut setup,
        &arguments.text_box,
        &arguments.look,
        &arguments.output,
    )?;
    report(format_args!("wrote {}", arguments.output.display()));
    Ok(())
}
