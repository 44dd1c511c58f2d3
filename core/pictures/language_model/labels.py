"""The words of the Look inside picture."""

from ...errors import Message

LABELS = {
    "embedding": Message("Embedding"),
    "position": Message("Position"),
    "layer": Message("Layer {layer}"),
    "attention": Message("Attention"),
    "feedForward": Message("Feed-forward"),
    "logits": Message("Logits"),
    "sayEmbedding": Message(
        "Each token's id picks one row of the embedding, a table of {vocabulary} × {width} numbers."
    ),
    "sayAdded": Message(
        "Attention alone cannot tell word order, so a learned vector for each position is added."
    ),
    "sayRotary": Message(
        "To tell word order, attention turns each pair of numbers in a query or key by an angle "
        "that grows with the position."
    ),
    "sayAttention": Message(
        "“{token}” matches its query against the keys so far, and sums the values by weight. "
        "All heads' sums go into its vector."
    ),
    "sayOff": Message("This head is off: its sum is replaced by zeros."),
    "sayFeedForward": Message(
        "Each token on its own: {width} numbers become {hidden}, then {width} again, and are "
        "added to its vector."
    ),
    "sayLogits": Message(
        "The last vector gives each of the {vocabulary} tokens a score, its logit. Softmax turns "
        "the logits into the probabilities of coming next."
    ),
    "embeddingTerms": Message(
        "A token's surprise is 1 bit if the model gave it a probability of 1/2, and 10 bits for "
        "1/1,024. Under each stage stands its shape, such as tokens × numbers."
    ),
    "positionTerms": Message(
        "Attention, the next stage, matches each token's query (what it looks for) against the "
        "other tokens' keys (what they offer)."
    ),
    "attentionTerms": Message(
        "From a token's vector, each head makes a query (what it looks for), a key (what it "
        "offers) and a value (what it passes on). Softmax turns scores into shares of 100%."
    ),
    "feedForwardTerms": Message(
        "Only attention moves information between tokens. The best guess is what the model would "
        "predict if it ended here."
    ),
    "logitsTerms": Message(
        "Read down a column to see the guess at the next token change from layer to layer. "
        "✓ marks the token that really came next."
    ),
    "startTerm": Message("{token} stands between sentences, so it also opens this one."),
    "click": Message("Click a token"),
    "surprise": Message("surprise, in bits"),
    "surpriseHelp": Message("1 bit means that the model gave this token 1/2, 10 bits 1/1,024."),
    "id": Message("token id"),
    "row": Message("its row"),
    "part": Message("{shown} of {size} numbers"),
    "place": Message("position"),
    "placeVector": Message("+ position's vector"),
    "pair": Message("turn of pair {pair}"),
    "before": Message("vector before"),
    "change": Message("+ feed-forward"),
    "after": Message("= vector after"),
    "query": Message("query"),
    "keys": Message("keys"),
    "score": Message("query · key ÷ √{size}"),
    "mask": Message("mask: no looking ahead"),
    "softmax": Message("softmax: the weights"),
    "values": Message("weight × value"),
    "sum": Message("sum"),
    "guess": Message("best guess so far"),
    "guessBefore": Message("guess before layer 1"),
    "guessAfter": Message("guess after layer {layer}"),
    "truth": Message("what came next"),
    "heads": Message("Layer {layer}: what each head looks at"),
    "head": Message("Head {head}"),
    "off": Message("off"),
    "switchOff": Message("Switch head {head} off"),
    "switchOn": Message("Switch head {head} on"),
    "allOn": Message("All on"),
    "next": Message("After “{token}” it expects"),
    "wordEnd": Message("</w> marks the end of a word."),
    "logit": Message("logit"),
    "probability": Message("probability"),
    "allHeads": Message("all on"),
    "trained": Message("After {step} training {step:step|steps}"),
    "twin": Message("“{token}” in another sentence"),
    "noTwin": Message("Type a sentence that shares a word with this one"),
    "here": Message("above"),
    "there": Message("here"),
    "same": Message("one embedding row"),
    "cosine": Message("cosine {cosine}"),
    "cosineHelp": Message("At cosine 1, two vectors point the same way."),
    "leftOut": Message("{count} more {count:token is|tokens are} not shown"),
}
