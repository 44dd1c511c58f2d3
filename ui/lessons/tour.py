"""One 50-minute lecture: the cards in order, with the minutes that each deserves."""

TOUR_STOPS: dict[str, int] = {}
