//! The exact odds of uniformly random bingo.
//!
//! Some r rows and c columns of a board of size s cover u = s(r + c) − rc cells, and those are all
//! marked after k of n draws with probability C(k, u) / C(n, u). Inclusion and exclusion over the
//! sets of lines gives F(k), the chance that a board has won by turn k. Given the draws, boards are
//! independent, so the first of N has won with chance 1 − (1 − F)^N, and the last with F^N.

use ndarray::Array1;

use super::game::Shape;

/// The most that rounding may move a mean turn. The sum alternates, and large boards exceed this.
const TOLERANCE: f64 = 1e-5;

/// Beyond these, the sum is never accurate, or takes too long.
const LARGEST_SIZE: usize = 30;
const MOST_TERMS: usize = 50_000_000;

/// The exact odds of [`Profile::Random`](super::Profile::Random) games.
///
/// ```
/// use dauber::bingo::{Odds, Shape};
///
/// let chances = Odds::new(Shape::default()).unwrap().first_turn();
/// let mean: f64 = chances.indexed_iter().map(|(turn, chance)| turn as f64 * chance).sum();
/// assert_eq!(format!("{mean:.2}"), "25.15");
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    /// F, from turn 0.
    won_by: Vec<f64>,
    boards: f64,
}

impl Odds {
    /// The odds, unless the shape is no game or rounding could move a mean turn by over 0.00001.
    pub fn new(Shape { boards, size, numbers }: Shape) -> Option<Self> {
        let is_game = (2..=LARGEST_SIZE).contains(&size) && boards > 0 && numbers >= size * size;
        if !is_game || numbers > MOST_TERMS / (size * size) {
            return None;
        }
        let weights = weights(size);
        let boards = boards as f64;
        let mut error_of_means = 0.0;
        let mut chance = |turn: usize| {
            // It takes an undrawn number in every row to keep a board from winning.
            if turn + size > numbers {
                return 1.0;
            }
            let mut all_marked = 1.0;
            let mut sum = 0.0;
            let mut error = 0.0;
            for (cells, weight) in weights.iter().enumerate().take(turn + 1).skip(1) {
                all_marked *= (turn + 1 - cells) as f64 / (numbers + 1 - cells) as f64;
                sum += weight * all_marked;
                error += weight.abs() * all_marked * cells as f64 * f64::EPSILON;
            }
            let slope = |base: f64| boards * (base + error).clamp(0.0, 1.0).powf(boards - 1.0);
            error_of_means += error * slope(sum).max(slope(1.0 - sum));
            f64::clamp(sum, 0.0, 1.0)
        };
        let won_by = (0..=numbers).map(&mut chance).collect();
        (error_of_means <= TOLERANCE).then_some(Self { won_by, boards })
    }

    /// The chance that the first win comes on each turn, from turn 0.
    pub fn first_turn(&self) -> Array1<f64> {
        self.steps(|won| -((-won).ln_1p() * self.boards).exp_m1())
    }

    /// The chance that the last win comes on each turn, from turn 0.
    pub fn last_turn(&self) -> Array1<f64> {
        self.steps(|won| won.powf(self.boards))
    }

    /// About the chance that no board ties for first or for last, taking the two as independent.
    pub(super) fn no_ties(&self) -> f64 {
        self.alone().iter().product()
    }

    /// The chance that one board alone wins first, and that one alone wins last.
    pub(super) fn alone(&self) -> [f64; 2] {
        let alone = |others: fn(&[f64]) -> f64| -> f64 {
            self.won_by
                .windows(2)
                .map(|f| self.boards * (f[1] - f[0]) * others(f).powf(self.boards - 1.0))
                .sum()
        };
        [alone(|f| 1.0 - f[1]), alone(|f| f[0])]
    }

    fn steps(&self, cumulative: impl Fn(f64) -> f64) -> Array1<f64> {
        let steps = self.won_by.windows(2).map(|f| (cumulative(f[1]) - cumulative(f[0])).max(0.0));
        [0.0].into_iter().chain(steps).collect()
    }
}

/// For each u, the signed count of the sets of lines that cover u cells.
fn weights(size: usize) -> Vec<f64> {
    let choose =
        |k: usize| (0..k).fold(1, |ways: i128, i| ways * (size - i) as i128 / (i + 1) as i128);
    let mut weights = vec![0; size * size + 1];
    for rows in 0..=size {
        for columns in 0..=size {
            let sign = if (rows + columns) % 2 == 1 { 1 } else { -1 };
            weights[size * (rows + columns) - rows * columns] +=
                sign * choose(rows) * choose(columns);
        }
    }
    weights.into_iter().map(|weight| weight as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(size: usize, boards: u64, numbers: usize) -> Option<Odds> {
        Odds::new(Shape { boards, size, numbers })
    }

    fn mean(distribution: &Array1<f64>) -> String {
        format!(
            "{:.4}",
            distribution.iter().enumerate().map(|(turn, p)| turn as f64 * p).sum::<f64>()
        )
    }

    #[test]
    fn the_puzzle_has_its_known_means() {
        let one = odds(5, 1, 100).unwrap();
        let hundred = odds(5, 100, 100).unwrap();
        assert_eq!(mean(&one.first_turn()), "59.4064");
        assert_eq!(mean(&hundred.first_turn()), "25.1534");
        assert_eq!(mean(&hundred.last_turn()), "85.8906");
    }

    #[test]
    fn a_full_two_by_two_wins_on_turn_two_unless_a_diagonal_comes_first() {
        let turns = odds(2, 1, 4).unwrap().last_turn();
        let exact = [0.0, 0.0, 2.0 / 3.0, 1.0 / 3.0, 0.0];
        assert!(turns.iter().zip(exact).all(|(p, q)| (p - q).abs() < 1e-12), "{turns:?}");
    }

    #[test]
    fn odds_that_rounding_would_spoil_are_not_given() {
        assert!(odds(30, 100, 3600).is_none());
        assert!(odds(5, 100, 24).is_none());
    }
}
