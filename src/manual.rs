//! The manual's pages, so that their samples are compiled and run as doctests.

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/start.md")]
struct Start;

#[doc = include_str!("../docs/markup.md")]
struct Markup;

#[doc = include_str!("../docs/layout.md")]
struct Layout;

#[doc = include_str!("../docs/fonts.md")]
struct Fonts;

#[doc = include_str!("../docs/languages.md")]
struct Languages;

#[doc = include_str!("../docs/pictures.md")]
struct Pictures;

#[doc = include_str!("../docs/interaction.md")]
struct Interaction;

#[doc = include_str!("../docs/chat.md")]
struct Chat;

#[doc = include_str!("../docs/sprites.md")]
struct Sprites;

#[doc = include_str!("../docs/panels.md")]
struct Panels;

#[doc = include_str!("../docs/renderer.md")]
struct Renderer;

#[doc = include_str!("../docs/moving.md")]
struct Moving;
