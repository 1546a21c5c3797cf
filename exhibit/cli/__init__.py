"""The entry point. Nothing slow is imported at the top, where Ctrl-C would print a traceback."""

import io
import os
import sys
from collections.abc import Sequence

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(argv)
    except BaseException as error:
        if _was_interrupted(error):
            return INTERRUPTED
        raise


def _run(argv: Sequence[str] | None) -> int:
    import logging

    from exhibit.cli import commands
    from exhibit.files import UserError

    logging.basicConfig(format="hanoi: %(message)s", level=logging.WARNING)
    if sys.stdout is None:  # started with its output closed
        sys.stdout = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would lose names and double CSV's line ends, and a file's name need not be valid text.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        try:
            return commands.run(commands.build_parser().parse_args(argv))
        finally:
            sys.stdout.flush()
    except UserError as error:
        print(f"hanoi: {error}", file=sys.stderr)
    except BrokenPipeError:  # as in `hanoi solve 64 | head`
        _discard_output()
        return 0
    except OSError as error:
        if error.filename:
            print(f"hanoi: {error.filename}: {error.strerror}. Check the name and the folder.", file=sys.stderr)
        else:
            _discard_output()
            print(f"hanoi: the output is cut short ({error.strerror}). Check that its disk has room.", file=sys.stderr)
    return 1


def _was_interrupted(error: BaseException | None) -> bool:
    """Whether Ctrl-C caused this error. During an import it can be wrapped in another."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _discard_output() -> None:
    """Drop buffered output, or Python would try to write it again at exit and print an error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
