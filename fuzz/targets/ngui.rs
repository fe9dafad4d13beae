//! NGUI's tags.
#![no_main]

use quadtext::markup::Dialect;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quadtext_fuzz::parse(Dialect::Ngui, bytes));
