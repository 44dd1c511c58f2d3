"""One 50-minute lecture: the cards in order, with the minutes that each deserves.

None of them needs a download, so the lecture also runs offline.
"""

TOUR_STOPS = {
    "home.zipf": 3,
    "merges.hug": 4,
    "merges.affixes": 4,
    "merges.bytes": 3,
    "encoding.highest": 4,
    "one_step.tomato": 4,
    "one_step.skipgram": 5,
    "embeddings.film": 3,
    "embeddings.analogy": 3,
    "embeddings.misspelt": 3,
    "language_model.learning": 4,
    "search.like": 4,
    "sampling.nucleus": 3,
    "sampling.compare": 3,
}
