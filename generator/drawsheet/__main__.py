"""Where the program starts."""

import atexit
import gc


def main() -> None:
    # Importing and replaying make many objects and free few. Sweeping them as often as Python would, and once more on
    # the way out, is a fifth of a short command's time.
    gc.set_threshold(200_000, 2)
    atexit.register(gc.freeze)
    from drawsheet.terminal import commands

    commands.main()


if __name__ == "__main__":
    main()
