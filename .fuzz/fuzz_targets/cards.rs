//! Any bytes are an error, or a deal that plays and that reads back as it is written.

#![no_main]

use dauber::cards::{Deal, PickupTurns};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(deal) = Deal::parse(text) {
        let again = Deal::parse(deal.to_string()).unwrap();
        assert_eq!(again.to_string(), deal.to_string());
        assert_eq!(again.play(PickupTurns::Count), deal.play(PickupTurns::Count));
    }
});
