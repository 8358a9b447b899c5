use num_bigint::BigInt;
use num_traits::Zero;

/// An exact rational number of any size.
pub type Fraction = num_rational::BigRational;

/// Longer numbers are refused, so that arithmetic on them stays quick.
const MAX_LENGTH: usize = 400;

/// Reads `3`, `-3/4` or `0.75`, exactly.
pub fn read_fraction(text: &str) -> Option<Fraction> {
    let text = Some(text.trim()).filter(|text| text.len() <= MAX_LENGTH)?;
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let whole = |digits: &str| {
        digits
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| digits.parse::<BigInt>().ok())
            .flatten()
    };
    let (numerator, denominator) = match (text.split_once('/'), text.split_once('.')) {
        (Some((above, below)), _) => (whole(above.trim())?, whole(below.trim())?),
        (None, Some((units, decimals))) => {
            (whole(&format!("{units}{decimals}"))?, BigInt::from(10).pow(decimals.len() as u32))
        }
        (None, None) => (whole(text)?, 1.into()),
    };
    (!denominator.is_zero()).then(|| Fraction::new(numerator * sign, denominator))
}
