"""The Search page's lesson."""

from typing import Any

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.kinds import Setting
from ui.frame.settings import PINNED
from ui.search.settings import SEARCH_VIEW
from ui.shared.decoding.settings import (
    DEPTH,
    ENDINGS,
    EXAMPLE,
    EXPLAINED,
    MODEL,
    NO_REPEAT,
    ORDER,
    PENALTY,
)

_LOOPING: dict[Setting[Any], object] = {MODEL: "words", ORDER: 2, DEPTH: 20, ENDINGS: "continue"}

LESSON = Lesson(
    idea=Message(
        "A language model scores only the next token. **Greedy** decoding takes the best one each "
        "time, and can walk past the best text. There are too many texts to try them all, so "
        "**beam search** carries a few prefixes forward and prunes the rest at every step."
    ),
    cards=[
        Card(
            "like",
            Message("The best first step is not the best text"),
            Message(
                "Greedy takes the 0.5 and ends on 0.20. The beam also keeps the 0.4 and ends on "
                "0.36. Change the table's 0.9 to 0.4, and greedy's text wins."
            ),
            {MODEL: "table"},
        ),
        Card(
            "ngram",
            Message("An n-gram only counts"),
            Message(
                "An **n-gram** of order 3 counts what follows the last two words in the corpus. "
                "The panel adds up one node's probability from those counts. Click a pruned node: "
                "if the corpus lacks its three words, the model **backs off** to fewer."
            ),
            {MODEL: "words", EXPLAINED: ((),)},
            any_text=True,
        ),
        Card(
            "ban",
            Message("A search runs in circles"),
            Message(
                "Run A comes back to the same words again and again. Run B may not write any pair "
                "of tokens twice: the banned nodes are struck out, and it has to move on."
            ),
            _LOOPING | {NO_REPEAT: 2, PINNED: _LOOPING},
            any_text=True,
        ),
        Card(
            "sine",
            Message("A search needs only scores"),
            Message(
                "These weights come from a sine, and their rows do not sum to 1. Width 3 still "
                "finds the best path: 1 at every step, with a log score of −0.381."
            ),
            {MODEL: "table", EXAMPLE: "sine", SEARCH_VIEW: "candidates"},
        ),
        Card(
            "ending",
            Message("Length bias favours short texts"),
            Message(
                "Ending at once (0.40) is likelier than “a” and then the end (0.36). With a length "
                "penalty of 1 the longer text wins. Set it to 0 under Settings to turn that round."
            ),
            {MODEL: "table", EXAMPLE: "ending", PENALTY: 1.0},
            in_chinese={EXAMPLE: "ending-zh"},
        ),
        Card(
            "wider",
            Message("Wider is not always better"),
            Message(
                "Width 2 does worse than width 1: two promising prefixes push greedy's path out, "
                "then fade. Width 3 has room for it again."
            ),
            {MODEL: "table", EXAMPLE: "wider", SEARCH_VIEW: "widths"},
            in_chinese={EXAMPLE: "wider-zh"},
        ),
        Card(
            "optimum",
            Message("Proving that a text is the best"),
            Message(
                "A prefix can only lose probability, so best-first search drops any that has "
                "fallen behind. It proves the optimum after less than a billionth of the tree."
            ),
            {MODEL: "words", SEARCH_VIEW: "optimum"},
        ),
    ],
    formula=r"\mathrm{score}(y_1 \dots y_n) = \frac{1}{n^{\alpha}}"
    r"\sum_{t=1}^{n} \log P(y_t \mid \mathrm{prompt},\, y_1 \dots y_{t-1})",
    formula_in_words=Message(
        "Probabilities multiply along a path, so their logarithms add. Beams are cut by the sum. "
        "The length penalty α only ranks the complete texts."
    ),
    code=["core.decoding.beam:next_level", "core.decoding.beam:beam_search"],
)
