"""In lives, each loss costs a life, and a player with none left is out."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.lives.proposals import propose
from drawsheet.formats.lives.rules import Lives
from drawsheet.formats.lives.settings import ENDING_LENGTH, LIVES_EACH, PAIRING, SWITCH
from drawsheet.formats.lives.views import lives_views
from drawsheet.formats.options import KEPT_APART, SIDES, USUAL
from drawsheet.model.text import counted

LIVES = Format(
    ("lives",),
    Lives,
    (*USUAL, LIVES_EACH, SWITCH, PAIRING, ENDING_LENGTH, SIDES, KEPT_APART),
    lambda players, settings: players * settings[LIVES_EACH] - 1,
    propose,
    lives_views,
    lambda phase: f"start with {counted(phase.settings[LIVES_EACH], 'life', 'lives')} each",
)
