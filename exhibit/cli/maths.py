"""`hanoi solve` and `hanoi table`."""

from exhibit.puzzle import duration_in_words, minimum_moves, solve


def print_solution(lids: int) -> None:
    for number, move in enumerate(solve(lids), start=1):
        print(f"{number}. {move}")


def print_table(most: int) -> None:
    width = max(len("moves"), len(f"{minimum_moves(most):,}"))
    print(f"lids  {'moves':>{width}}  at one move a second")
    for lids in range(1, most + 1):
        moves = minimum_moves(lids)
        print(f"{lids:>4}  {moves:>{width},}  {duration_in_words(moves)}")
