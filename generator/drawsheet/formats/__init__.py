"""The formats, by the names that `Format:` gives them."""

from drawsheet.formats.contract import Phase
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.knockout.rules import DoubleElimination, Knockout
from drawsheet.formats.lives.rules import Lives
from drawsheet.formats.pools.rules import Pools, RoundRobin
from drawsheet.formats.swiss.rules import Swiss

FORMATS: dict[str, type[Phase]] = {
    "knockout": Knockout,
    "double elimination": DoubleElimination,
    "pools": Pools,
    "round robin": RoundRobin,
    "swiss": Swiss,
    "lives": Lives,
    "heats": Heats,
}
