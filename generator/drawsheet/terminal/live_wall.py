"""This runs the watcher and the server, and tells the organiser how they are doing."""

import sys
from contextlib import ExitStack, suppress
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from drawsheet.desk.desk import Clock, replayed
from drawsheet.desk.replies import Say, Styled
from drawsheet.journal.disk.store import read_bytes
from drawsheet.live import folder, qr, site, watcher
from drawsheet.live.addresses import addresses, has_ipv6_network, is_out_of_reach
from drawsheet.live.server import EVERY_ADDRESS, LOOPBACK, Server, Shelf
from drawsheet.model.problems import Problem
from drawsheet.model.text import in_words
from drawsheet.pages.look.logo import read_logo
from drawsheet.pages.paper import sheet_mark
from drawsheet.pages.render import Invitation, render
from drawsheet.terminal import forecaster, interrupts, paper
from drawsheet.terminal.console import complain, has_colour, report, say, warn


class LiveWall:
    def __init__(
        self, path: Path, output: Path, clock: Clock, host: str | None, port: int, tells_warnings: bool
    ) -> None:
        self._path, self._clock, self._port, self._tells_warnings = path, clock, port, tells_warnings
        self._host = {"localhost": LOOPBACK, "::": EVERY_ADDRESS}.get(host or "", host)
        self.output, self._folder, self._shelf = output, folder.OutputFolder(output), Shelf()
        self._watcher = watcher.Watcher(path, self._folder, read_bytes, self._build, self._shelf.put, self._tell)
        self._forecaster = forecaster.Forecaster(self._watcher.rebuild)
        self._server: Server | None = None
        self._invitation: Invitation | None = None
        self._shown_host: str | None = None
        self._told: set[tuple[str, str]] = set()
        self._closing = ExitStack()
        self.is_quiet = False
        """The full-screen desk has the terminal, and shows `troubles` itself."""
        self._of_pages = self._of_phones = self._of_logo = ""

    def __enter__(self) -> Self:
        self._closing.enter_context(self._folder)
        return self

    def __exit__(self, *_: object) -> None:
        # A closing terminal hangs up twice, and people press Ctrl-C twice.
        with interrupts.ignoring("SIGHUP", "SIGINT"):
            self._closing.close()

    @property
    def address(self) -> str:
        return (self._folder.path / "index.html").resolve().as_uri()

    @property
    def phone_address(self) -> str | None:
        return self._invitation.address if self._invitation else None

    @property
    def ends(self) -> datetime | None:
        return self._forecaster.ends

    @property
    def troubles(self) -> list[str]:
        """List the troubles with the pages, the phones and the logo that still stand."""
        return [each for each in (self._of_pages, self._of_phones, self._of_logo) if each]

    def start(self, serve: bool, in_browser: bool = False) -> None:
        self._closing.callback(self.stop_serving)
        self._closing.callback(self._forecaster.stop)
        self._watcher.start()
        self._closing.callback(self._watcher.stop)
        say("The wall: ", Styled(self.address, "bold"))
        if serve:
            self.serve(say, complain)
        if in_browser:
            self.open_in_browser()

    def open_in_browser(self) -> None:
        paper.open_in_browser(self.output / "index.html")

    def serve(self, say: Say, complain: Say) -> None:
        """Start serving phones. Any trouble is told and not raised, so that the desk and the wall go on."""
        known = addresses()
        best = known[0].ip if known else None
        host = self._host or best or LOOPBACK
        shown = best if host == EVERY_ADDRESS or not self._host else host
        if self._invitation and shown == self._shown_host:
            self.show_qr(say, complain)
            return
        # The computer may have joined another network since.
        self.stop_serving()
        try:
            self._server = Server(self._shelf, host, self._port)
        except site.Trouble as trouble:
            self._of_phones = f"Phones cannot connect. {trouble}"
            complain(Styled("Phones cannot connect. ", "error"), str(trouble))
            return
        self._shown_host = shown
        if not shown:
            self._of_phones = _why_no_address()
            complain(self._of_phones)
            say(f"On this computer only: http://{LOOPBACK}:{self._server.port}/")
            return
        address = f"{f'[{shown}]' if ':' in shown else shown}:{self._server.port}"
        self._invitation = Invitation(address, qr.as_svg(f"http://{address}/"))
        self._watcher.rebuild()
        self.show_qr(say, complain)
        for listening in [each.ip for each in known] if host == EVERY_ADDRESS else [shown]:
            self._of_phones = _warn_about(listening, complain) or self._of_phones
        if not self._host and known[1:]:
            others = in_words(f"{each.ip} ({each.adapter})" for each in known[1:])
            say(f"This computer also has {others}. Choose one with --host.")

    def stop_serving(self) -> None:
        self._of_phones = ""
        if self._server:
            self._server.stop()
            self._server = self._invitation = None
            self._watcher.rebuild()

    def show_qr(self, say: Say, complain: Say) -> None:
        if not self._invitation:
            complain('Nothing is being served to phones. Type "serve" to start.')
            return
        url = f"http://{self._invitation.address}/"
        blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        if not self.is_quiet:
            # Not through say(): these escapes are our own.
            print(qr.as_text(url, has_colour(sys.stdout), blocks))
        say("Phones: ", Styled(url, "bold"))
        say("If phones cannot connect: let Python through the firewall, and do not use a guest Wi-Fi.")

    def _build(self, data: bytes) -> site.Site:
        event = replayed(data, self._path.stem)
        if event.is_refused:
            raise site.Trouble(f"{self._path}: {event.problems[0].message}")
        logo = read_logo(self._path, event.settings.logo, event.logo_line)
        self._of_logo = " ".join(each.message for each in logo.problems)
        if not self.is_quiet:
            self._tell_problems(event.problems, logo.problems)
        self._folder.remove_unless(sheet_mark.NAME, lambda page: sheet_mark.is_sheet_of(event, page))
        now = self._clock()
        if event.is_timed:
            self._forecaster.ask(data, now)
        ends = self._forecaster.ends if event.is_timed else None
        return render(event, now, True, self._invitation, ends, logo, self._folder.text_of)

    def _tell_problems(self, problems: list[Problem], of_the_logo: tuple[Problem, ...]) -> None:
        """Tell each problem once, however its line number moves."""
        telling = [each for each in problems if self._tells_warnings or each.severity == "error"] + [*of_the_logo]
        # The wall must go on when the terminal has gone.
        with suppress(OSError):
            report(self._path, [each for each in telling if (each.source, each.remedy) not in self._told])
            if self._told and not telling:
                say(f"{self._path} has no errors now.")
        self._told = {(each.source, each.remedy) for each in telling}

    def _tell(self, trouble: str) -> None:
        self._of_pages = trouble
        if not self.is_quiet:
            with suppress(OSError):
                warn(trouble or "The wall is up to date again.")


def _why_no_address() -> str:
    then = 'then type "serve" or start again.'
    if has_ipv6_network():
        return f"This network has only IPv6, so phones cannot connect. Join another Wi-Fi or hotspot, {then}"
    return f"This computer is on no network, so phones cannot connect. Join one, {then}"


def _warn_about(host: str, complain: Say) -> str:
    """Warn of an address that phones cannot reach or that is public, and give the warning."""
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    warning = ""
    if address.is_loopback or is_out_of_reach(host):
        warning = f"{host} is this computer's own address: phones cannot reach it."
        complain(warning)
    elif address.is_global:
        warning = f"{host} is a public address, so anyone on the internet may see the pages."
        complain(Styled("Warning: ", "warning"), warning)
    return warning
