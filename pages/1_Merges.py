"""Watch BPE learn its merges, guess them, make them by hand, and look over the result."""

from core.errors import Message
from ui import controls, shell
from ui.settings.merges import VIEW
from ui.views import merge_games, merge_held_out, merge_player, merge_vocabulary

VIEWS = {
    "play": merge_player.show,
    "guess": merge_games.guess,
    "hand": merge_games.by_hand,
    "vocabulary": merge_vocabulary.show,
    "held-out": merge_held_out.show,
}
LEAD = Message("BPE joins the most frequent pair, again and again. Watch symbols grow into words.")

with shell.page("merges", LEAD) as workspace:
    row = controls.row()  # each view adds its own controls to it
    with row:
        view = controls.tabs(workspace, VIEW)
    VIEWS[view](workspace, row)
