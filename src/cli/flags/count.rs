//! Counts as people write large ones: `1e6`, `1_000_000`.

/// A whole number that fits its type.
pub fn count<T: TryFrom<u128>>(text: &str) -> Result<T, &'static str> {
    let plain = text.replace('_', "");
    let scientific = || {
        let (mantissa, exponent) = plain.split_once(['e', 'E'])?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
        [whole, fraction].concat().parse::<u128>().ok()?.checked_mul(10_u128.checked_pow(zeros)?)
    };
    let number = plain.parse().ok().or_else(scientific);
    let number = number.ok_or("give a whole number, such as 1000, 1e6 or 1_000_000")?;
    number.try_into().map_err(|_| "that is too large")
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn a_count_is_whole_however_it_is_written() {
        for text in ["2500000", "2_500_000", "25e5", "2.5E6", "2.50e+6"] {
            assert_eq!(count::<u64>(text), Ok(2_500_000), "{text}");
        }
        for text in ["", "e6", "1.25e1", "1e-3", "-1", "1e20", "1e99", "2.5"] {
            assert!(count::<u64>(text).is_err(), "{text}");
        }
    }
}
