"""Importing this does the work that every run of the command begins with, so that forked processes find it done."""

import gc
from datetime import datetime
from importlib import import_module

from drawsheet.engine.replay import replay_bytes
from drawsheet.pages.render import render

for name in ("commands", "live_wall", "prompt", "screen.app"):
    import_module(f"drawsheet.terminal.{name}")
# A forked process imports the script that started the tests again.
for name in ("filelock", "pytest", "qrcode.image.svg"):
    import_module(name)
render(replay_bytes(b"Players: Ana, Bo, Cy\nBo 3-1 Cy\n", "night"), datetime(2026, 3, 13))
# A sweep through these objects would make each process copy them all.
gc.freeze()
