"""A bingo solver that passes the puzzle's example and is still wrong. Try `dauber stress` on it."""

import sys
from pathlib import Path

Board = list[list[int]]


def has_won(board: Board, drawn: set[int]) -> bool:
    return any(drawn.issuperset(line) for line in [*board, *zip(*board)])


def main() -> None:
    head, *blocks = Path(sys.argv[1]).read_text().split("\n\n")
    boards = [[[int(n) for n in row.split()] for row in block.splitlines()] for block in blocks]
    drawn: set[int] = set()
    scores: list[int] = []
    for draw in map(int, head.split(",")):
        drawn.add(draw)
        for board in boards:
            if has_won(board, drawn):
                scores.append(draw * sum(n for row in board for n in row if n not in drawn))
                boards.remove(board)
    print(f"Part 1: {scores[0]}\nPart 2: {scores[-1]}")


if __name__ == "__main__":
    main()
