"""The command as a process of its own."""

import atexit
import gc
import os

from reid_sql.cli import main


def run() -> None:
    # Our matrices are small, and idle BLAS threads would take a core from DuckDB.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting garbage during the imports and on the way out is a tenth of a small job's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    main()


if __name__ == "__main__":
    run()
