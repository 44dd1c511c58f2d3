"""The real models: does each task's output mean what it should?"""

import numpy as np
import pytest

from core import hub
from core.errors import UserError
from core.tasks.encoders import classify, find_entities, score_relevance
from core.tasks.translation import SentenceTranslator, translate
from core.tasks.writers import continue_text, pretrained_vectors

pytestmark = pytest.mark.pretrained


def load(code):
    hub.download(hub.find(code))
    return hub.load(hub.find(code))


def test_praise_is_positive_and_scorn_is_negative():
    loaded = load("classification")
    assert classify(loaded, "A wonderful, moving film.").verdict == "POSITIVE"
    assert classify(loaded, "A dull waste of two hours.").verdict == "NEGATIVE"


def test_the_shapes_and_the_loss_are_the_models_own():
    import torch

    loaded = load("classification")
    answer = classify(loaded, "It was fine")
    encoding = loaded.tokenizer("It was fine", return_tensors="pt")
    assert answer.reading.tokens == ("[CLS]", "it", "was", "fine", "[SEP]")
    assert answer.reading.width == 768
    for label in (0, 1):
        loss = loaded.model(**encoding, labels=torch.tensor([label])).loss.item()
        assert answer.losses[label] == pytest.approx(loss, abs=1e-4)


@pytest.mark.parametrize(("text", "cause"), [(" ", "nothing to read"), ("go " * 200, "Shorten")])
def test_empty_and_overlong_texts_are_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        score_relevance(load("regression"), "Why?", text)


def test_parts_of_a_character_are_shown_as_bytes():
    tokens = classify(load("entailment"), "龘", "a dog").reading.tokens
    assert "".join(tokens) == "<s><E9><BE><98></s></s>a␣dog</s>"


def test_a_passage_that_answers_scores_above_one_that_does_not():
    loaded, question = load("regression"), "How tall is Everest?"
    answer = score_relevance(loaded, question, "Everest is 8,849 metres tall.")
    assert answer.score > 0 > score_relevance(loaded, question, "I like soup.").score


def test_paris_is_a_location():
    text = "🙂 Angela Merkel flew to Paris for Siemens."
    stretches = find_entities(load("entities"), text).stretches()
    named = [stretch for stretch in stretches if stretch[1]]
    assert named == [("Angela Merkel", "PER"), ("Paris", "LOC"), ("Siemens", "ORG")]
    assert "".join(part for part, _ in stretches) == text


def test_a_contradiction_is_called_one():
    loaded, premise = load("entailment"), "A woman is playing the violin."
    assert classify(loaded, premise, "Nobody is making music.").verdict == "contradiction"
    assert classify(loaded, premise, "Someone plays an instrument.").verdict == "entailment"
    assert classify(loaded, premise, "The woman is famous.").verdict == "neutral"


@pytest.mark.parametrize(("language", "word"), [("German", "Haus"), ("French", "maison")])
def test_our_beam_search_translates_to_the_end_of_the_sentence(language, word):
    translator = SentenceTranslator(load("translation"), "The house is small.", language)
    result = translate(translator)
    assert word in result.writing.text
    assert result.search.beam.best.ends_with(translator.end_id)
    assert result.writing.reading.width == 512


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("Thank you! See you tomorrow.", "German", ["Dank", "morgen"]),
        (
            "Good morning. The train is late. We take the bus.",
            "French",
            ["bonjour", "train", "bus"],
        ),
    ],
)
def test_no_sentence_is_dropped(text, language, words):
    writing = translate(SentenceTranslator(load("translation"), text, language)).writing
    assert all(word in writing.text.lower() for word in map(str.lower, words))
    assert writing.tokens.count("¶") == len(words) - 1 and "¶" not in writing.text


def test_the_length_penalty_gives_the_translation_that_transformers_finds():
    loaded, text = load("translation"), "Well, well, I suppose that you are right, my dear."
    source = loaded.tokenizer(f"translate English to German: {text}", return_tensors="pt")
    options = {"num_beams": 3, "early_stopping": "never", "max_new_tokens": 50}
    [ids] = loaded.model.generate(**source, length_penalty=1.0, **options)
    search = translate(SentenceTranslator(loaded, text, "German")).search.beam
    assert search.length_penalty == 1 and list(search.best.tokens) == ids[1:].tolist()


def test_a_language_model_knows_what_comes_next():
    from core.lm.pretrained import CausalModel

    model = CausalModel(load("distilgpt2"))
    writing = continue_text(model, "The United States of", pretrained_vectors)
    assert writing.text.startswith("The United States of America")
    assert writing.first_choices[0][1] == pytest.approx(np.exp(writing.log_probs[0]), 1e-4)
    assert (len(writing.reading.vectors), writing.reading.width) == (4, 768)
