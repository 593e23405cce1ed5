"""Entry point that opens the window without a console, for shortcuts and double-clicked labs."""

import ctypes
import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout

from . import cli

_ERROR_ICON = 0x10


def main() -> int:
    if sys.platform != "win32":
        return cli.main()
    said, status = io.StringIO(), 1
    try:
        with redirect_stdout(said), redirect_stderr(said):
            status = cli.main()
    except SystemExit as ending:  # argparse exits on an invalid flag
        status = 2 if ending.code else 0
    except Exception:
        traceback.print_exc(file=said)
    if status:  # avoid Qt here, because Qt itself may have failed
        ctypes.windll.user32.MessageBoxW(
            None, said.getvalue()[-2_000:], "Perceptron Lab", _ERROR_ICON
        )
    return status


if __name__ == "__main__":
    sys.exit(main())
