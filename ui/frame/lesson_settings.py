"""Where the visitor left the lecture tour."""

from core.errors import Message
from ui.frame.kinds import Text

LEFT_TOUR = Text("tour_left", Message("Lecture tour"), "", longest=80)  # the card of that stop
