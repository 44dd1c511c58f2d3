from core.decoding import beam_search
from core.decoding.quiz import factors, make_question
from core.lm.table import Row, TableModel


def answer_from_the_screen(question):
    """Multiply the two numbers of each line, and take as many as the question asks for."""
    products = [float(a) * float(b) for a, b in (factors(it.path) for it in question.options)]
    ranked = sorted(range(len(products)), key=products.__getitem__, reverse=True)
    count = len(question.survivors)
    assert products[ranked[count - 1]] > 1.04 * products[ranked[count]]
    return ranked[:count]


def test_every_question_is_answered_by_the_numbers_on_screen(random_model):
    asked = 0
    for seed in range(60):
        model = random_model(seed, size=40, end_id=seed % 40 if seed % 2 else None)
        search = beam_search(model, [], steps=6, width=1 + seed % 8)
        for question in filter(None, (make_question(search, seed=it) for it in range(6))):
            assert question.is_right(answer_from_the_screen(question))
            asked += 1
    assert asked > 300


def test_a_tie_at_the_cut_is_never_asked_about():
    model = TableModel([Row("start", token, 0.25) for token in "abcd"])
    assert make_question(beam_search(model, [0], steps=1, width=2)) is None
