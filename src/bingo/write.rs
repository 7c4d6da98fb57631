//! Games in the downloaded form.

pub fn draws(text: &mut Vec<u8>, draws: &[u32]) {
    let mut digits = itoa::Buffer::new();
    for &draw in draws {
        text.extend_from_slice(digits.format(draw).as_bytes());
        text.push(b',');
    }
    // A lone draw keeps its comma, which is all that makes it a list.
    if draws.len() > 1 {
        text.pop();
    }
    text.push(b'\n');
}

/// Writes each board after a blank line, in columns as wide as `largest`.
pub fn boards(text: &mut Vec<u8>, numbers: &[u32], size: usize, largest: u32) {
    let width = largest.checked_ilog10().unwrap_or(0) as usize + 1;
    for board in numbers.chunks_exact(size * size) {
        text.push(b'\n');
        for row in board.chunks_exact(size) {
            let start = text.len();
            text.resize(start + size * (width + 1) - 1, b' ');
            for (cell, &number) in text[start..].chunks_mut(width + 1).zip(row) {
                align_right(&mut cell[..width], number);
            }
            text.push(b'\n');
        }
    }
}

fn align_right(cell: &mut [u8], mut number: u32) {
    for digit in cell.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
}
