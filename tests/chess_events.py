"""Made-up chess events, with everything that upsets a tie-break."""

from random import Random

from drawsheet.club.trf.writing import write_trf
from drawsheet.engine.replay import replay

RESULTS = ["{} 1-0 {}"] * 4 + ["{} 0-1 {}", "{} ½-½ {}"] * 3
FORFEITS = ["{} beat {}, walkover", "{1} beat {0}, walkover", "{} v {}, both absent"]


def random_event(seed, settings=""):
    """Paired by lot, with forfeits, requested byes, latecomers and withdrawals."""
    lots = Random(seed)
    rounds, there = lots.randint(3, 7), [f"P{n}" for n in range(1, lots.randint(9, 18))]
    lines = ["Format: swiss", "Rules: FIDE", "Seeding: listed", f"Rounds: {rounds}", settings, "Players:"]
    lines += [*(f"{name}; {lots.randint(1400, 2400)}" for name in there), "Results:"]
    for number in range(1, rounds + 1):
        if number > 1 and lots.random() < 0.3:
            there.append(f"Late{number}")
            lines.append(f"add Late{number}; {lots.randint(1400, 2400)}")
        if number > 1 and lots.random() < 0.3:
            lines.append(f"withdraw {there.pop(lots.randrange(len(there)))}")
        field = lots.sample(there, len(there))
        for _ in range(lots.randint(0, 2)):
            lines.append(f"bye {field.pop()}, {lots.choice(['0', '0.5', '0.5', '1'])}, round {number}")
        if len(field) % 2:
            lines.append(f"bye {field.pop()}, round {number}")
        pairs = list(zip(field[::2], field[1::2], strict=True))
        lines += [f"pair {white} v {black}" for white, black in pairs]
        lines += [lots.choice(FORFEITS if lots.random() < 0.15 else RESULTS).format(*pair) for pair in pairs]
    return "\n".join(lines) + "\n"


def report_of(text):
    event = replay(text, "Open")
    return write_trf(event, event.competitions)


def read_by_gacrux(report):
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(report, 1)
    assert reader.get_status() == 0
    return reader.get_tournament(1)
