"""The prompt and the full screen meet these requests alike: the sheet, the wall, phones and quitting."""

from pathlib import Path
from typing import TYPE_CHECKING

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Request
from drawsheet.model.problems import Refusal

if TYPE_CHECKING:
    from drawsheet.terminal.live_wall import LiveWall


def run_errand(desk: Desk, wall: "LiveWall | None", request: Request) -> Dialogue[None]:
    if request.word == "quit":
        if not (wall and desk.is_terminal) or (yield from desk.confirm("Quit, and stop updating the wall?")):
            raise EOFError
    elif request.word in ("sheet", "print"):
        _write_sheet(desk, wall.output if wall else Path("output"), request)
    elif not wall:
        raise Refusal("This prompt has no wall of its own.", 'Start one with "drawsheet run" or "drawsheet watch".')
    elif request.word == "wall":
        desk.say("The wall: ", wall.address)
        wall.open_in_browser()
    elif request.word == "serve off":
        wall.stop_serving()
        desk.say("Nothing is being served to phones now.")
    elif request.word == "serve":
        wall.serve(desk.say, desk.complain)
    else:
        wall.show_qr(desk.say, desk.complain)


def _write_sheet(desk: Desk, output: Path, request: Request) -> None:
    from drawsheet.terminal.paper import write_sheet

    event = desk.event()
    announce, only = (None, request.rest) if request.word == "print" else (request.rest or None, None)
    try:
        write_sheet(event, event.competitions, output, desk.clock(), announce, only, desk.say)
    except OSError as error:
        raise Refusal("The sheet was not written.", str(error)) from None
