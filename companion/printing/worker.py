"""The workshop's process: reads pickled orders from its parent, and writes back the results."""

import os
import pickle
import sys
from contextlib import suppress

from companion.errors import BadInputError
from companion.printing import press

_JOBS = {"printed": press.printed, "proof": press.proof}


def main() -> None:
    # A buffer of its own, so that nothing is left for Python to flush into a closed pipe at exit.
    with suppress(EOFError, OSError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as replies:
        while True:
            job, orders = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump([_JOBS[job](order) for order in orders], replies)
            except BadInputError as error:
                pickle.dump(error, replies)
            replies.flush()


if __name__ == "__main__":
    main()
