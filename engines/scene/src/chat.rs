//! What the examples' chat windows say.

use quadtext::ChatLog;
use quadtext::markup::{self, Rules, Template};
use std::error::Error;
use std::sync::LazyLock;

const GREETINGS: [&str; 4] = [
    "<color=#9e9>Scout</color>: the gate is open <sprite name=wave>",
    "<color=#f9a>Mage</color>: I need a <sprite name=potion> before the next pull",
    "<color=#fc8>Healer</color>: on my way, <b>hold on</b> <sprite name=heart>",
    "<color=#ffd166><b>Guild</b></color> <i>The raid starts soon</i> <sprite name=fire>",
];

const OFFER: &str = "<color=#8cf>Tank</color>: 250 <sprite name=coin> for my <a href=item:42><sprite \
    name=sword>[Ancient Iron Sword of the Northern Wastes, Bane of Frost Giants]</a>, anyone?";

/// A log with enough messages to scroll. The last has a link that wraps.
pub fn history() -> ChatLog {
    let mut log = ChatLog::new((480.0, 320.0));
    for source in GREETINGS.into_iter().cycle().take(40).chain([OFFER]) {
        log.append(markup::parse(source).unwrap()).unwrap();
    }
    log
}

/// Adds what the player typed, with emotes such as `:wave:` and web links, and scrolls to it.
pub fn say(log: &mut ChatLog, typed: &str) -> Result<(), Box<dyn Error>> {
    static SAID: LazyLock<Template> = LazyLock::new(|| {
        let rules = Rules::new().emotes(crate::engine().sprites().names()).web_links();
        Template::new("<color=#c9f>You</color>: {text}").rules("text", rules)
    });
    if !typed.is_empty() {
        log.append(SAID.fill(&[("text", typed)])?)?;
        log.scroll_to_bottom();
    }
    Ok(())
}
