"""A right bingo solver that marks every board on every draw. It reads standard input."""

import sys


def main() -> None:
    head, *blocks = sys.stdin.read().split("\n\n")
    boards = [[[int(n) for n in row.split()] for row in block.splitlines()] for block in blocks]
    drawn: set[int] = set()
    scores: list[int] = []
    for draw in map(int, head.split(",")):
        drawn.add(draw)
        for board in list(boards):
            if any(drawn.issuperset(line) for line in [*board, *zip(*board)]):
                scores.append(draw * sum(n for row in board for n in row if n not in drawn))
                boards.remove(board)
    print(f"Part 1: {scores[0]}\nPart 2: {scores[-1]}")


if __name__ == "__main__":
    main()
