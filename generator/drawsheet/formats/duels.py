"""Ask the phase instead."""

from drawsheet.formats.contract import Phase

round_ends = Phase.round_ends
