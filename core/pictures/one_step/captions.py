"""The words around CBOW and skip-gram. A phase has a name, and a caption under "<phase>.says"."""

from ...errors import Message

PHASES = ("window", "lookup", "average", "scores", "predict", "loss", "gradient", "update")

METHOD_LABELS = {
    "cbow": Message("CBOW: the context predicts the centre"),
    "skipgram": Message("Skip-gram: the centre predicts its context"),
}

SOFTMAX_LABELS = {
    "window": Message("Window"),
    "lookup": Message("Look up"),
    "average": Message("Average"),
    "scores": Message("Scores"),
    "predict": Message("Softmax"),
    "loss": Message("Loss"),
    "gradient": Message("Gradient"),
    "update": Message("Update"),
    "window.says": Message("The centre word is “{centre}”, and its neighbours are the context."),
    "hint": Message("Click any word to move the window."),
    "lookup.says": Message(
        "The table W has a row for each word, its vector v. Each input word fetches its own row."
    ),
    "average.says": Message(
        "CBOW averages its rows into one vector, h. Skip-gram has a single row, so that is its h."
    ),
    "scores.says": Message(
        "Every word has a second vector, its row of U. Its score is that row's dot product with h."
    ),
    "predict.says": Message(
        "Softmax turns all {count} scores into probabilities that sum to 1. ✓ marks a right word."
    ),
    "loss.says": Message(
        "The less likely the right words (✓), the higher the loss. "
        "Skip-gram multiplies over its whole context."
    ),
    "gradient.says": Message(
        "The error e is predicted minus wanted. Skip-gram predicts {context} {context:word|words} "
        "here, so its e is {context} × probability, minus 1 for each ✓. The gradient ∂L (how the "
        "loss changes with each number) reaches all of U, but only the looked-up rows of W."
    ),
    "update.says": Message(
        "Each lit row takes a small step against its gradient. Then the window slides on."
    ),
    "inputs": Message("W: input v"),
    "outputs": Message("U: output u"),
    "score": Message("score"),
    "error": Message("error e"),
    "chance": Message("probability"),
    "falls": Message("loss {before} → {after}"),
}

SAMPLED_LABELS = SOFTMAX_LABELS | {
    "predict": Message("Sigmoid"),
    "scores.says": Message(
        "Only the right words (✓) and a few noise words (✗), drawn by frequency, get a score."
    ),
    "predict.says": Message(
        "Each score answers its own question: is this a real pair? "
        "Nothing is summed over the vocabulary."
    ),
    "loss.says": Message("The loss is low when real pairs (✓) are near 1 and noise (✗) is near 0."),
    "gradient.says": Message(
        "Softmax touches all {count} rows of U; this touches only the ✓ and ✗ rows. "
        "With 50,000 words it is still just those, so the Word embeddings page does this."
    ),
    "chance": Message("real pair?"),
}

MOTION_LABELS = {
    "inputs": Message("input vectors v"),
    "outputs": Message("output vectors u"),
    "loss": Message("softmax loss on the whole text"),
    "says": Message(
        "A row's two numbers are a point. A word's v turns towards the u of the words "
        "that it predicts. Filled points have just moved."
    ),
}
