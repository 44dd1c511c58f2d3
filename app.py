"""Home: choose a corpus, and see the trail ahead."""

from core.errors import Message
from ui import shell
from ui.settings.home import CORPUS_FIRST
from ui.views import corpus_picker, corpus_summary, journey

LEAD = Message("Watch your own text become tokens, vectors and new text.")

with shell.page("home", LEAD) as workspace:
    corpus_picker.show(workspace)
    _ = workspace.corpus  # a linked classic may have to be downloaded first
    views = [journey, corpus_summary]
    for view in reversed(views) if workspace.get(CORPUS_FIRST) else views:
        with shell.guard():
            view.show(workspace)
