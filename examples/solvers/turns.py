"""A right bingo solver that looks at each board once. It reads standard input."""

import sys


def main() -> None:
    head, *blocks = sys.stdin.read().split("\n\n")
    draws = [int(n) for n in head.split(",")]
    turn_of = {draw: turn for turn, draw in enumerate(draws)}
    wins: list[tuple[int, int]] = []
    for block in blocks:
        rows = [[turn_of[int(n)] for n in row.split()] for row in block.splitlines()]
        won = min(map(max, [*rows, *zip(*rows)]))
        wins.append((won, draws[won] * sum(draws[t] for row in rows for t in row if t > won)))
    print(f"Part 1: {min(wins)[1]}\nPart 2: {max(wins)[1]}")


if __name__ == "__main__":
    main()
