"""Search on real books: length bias, token healing, and the counts behind a node."""

from collections import Counter
from functools import partial

import numpy as np

from benchmarks.harness import Report, timed
from core.bpe import train_bpe
from core.corpus import read_corpus
from core.corpus.concordance import index_tokens
from core.corpus.words import join_words, split_words
from core.decoding import greedy, with_endings
from core.decoding.comparison import compare_with_greedy
from core.lm.healing import heal
from core.lm.ngram_evidence import explain
from core.lm.ngram_text import train_token_ngram, train_word_ngram

WIDTH, DEPTH = 3, 5  # the page's defaults
CUT_WORDS = 200
# Model-written prompts, such as a reader of each book might type.
PROMPTS = {
    "en_austen_six_novels.txt": (
        "It is a truth|Mr. Darcy was|Elizabeth looked at|She could not|I am very|Emma had never|"
        "The next morning|He was a man|My dear sister|Miss Bennet said|They walked to the|"
        "I do not know|A young lady|Her mother was|What do you think|Captain Wentworth|"
        "She was in love|It was a fine day|You must come|The ball was over"
    ),
    "zh_xiyouji_gb18030.txt": (
        "行者笑道|唐僧问|八戒说|孙悟空拿起|那妖精|师父不要|菩萨在|大圣来到|我们去西天|沙僧看见"
    ),
    "en_grimm.txt": (
        "Once upon a time|The king had|The old woman|She went into the forest|The wolf said|"
        "Hansel and Gretel|He took the gold|The princess was|At last the|They lived happily"
    ),
    "zh_luxun.txt": "阿Ｑ说|我想|他们都|孔乙己是|那时候|母亲和我|我在年青时候|中国的|这一天|他走到",
}


def run(report: Report) -> None:
    texts = {name: read_corpus((report.folder / name).read_bytes(), name).text for name in PROMPTS}
    report.section("Length bias: typed prompts on which the beam wins with a shorter text")
    for name, text in texts.items():
        _length_bias(report, name, text)
    report.section("Token healing: a word is cut short, and greedy writes the rest of it")
    for name, text in texts.items():
        _healing(report, name, text)
    report.section("The counts behind a node, for the commonest contexts")
    _evidence(report, 0.2 if report.quick else 20)


def _length_bias(report: Report, name: str, text: str) -> None:
    model, prompts = train_word_ngram(split_words(text)), PROMPTS[name].split("|")
    shorter, wins = Counter[str](), Counter[str]()
    for endings in ("finish", "forbid"):
        for prompt in prompts:
            searched = with_endings(model, endings)
            result = compare_with_greedy(searched, model.encode(prompt), DEPTH, width=WIDTH)
            won = result.winner != result.greedy
            wins[endings] += won
            shorter[endings] += won and len(result.winner.tokens) < len(result.greedy.tokens)
    report.row(
        corpus=name,
        prompts=len(prompts),
        shorter_if_the_end_finishes=shorter["finish"],
        shorter_by_default=shorter["forbid"],
        beam_wins_by_default=wins["forbid"],
    )


def _healing(report: Report, name: str, text: str) -> None:
    """The model reads nine tenths of the book, and the prompts come from the last tenth."""
    known, held_out = text[: len(text) * 9 // 10], split_words(text[len(text) * 9 // 10 :])
    tokenizer = train_bpe(known)
    model = train_token_ngram(tokenizer.stream(known), tokenizer)
    shortest = 5 if name.startswith("en") else 2
    right, tried = Counter[str](), 0
    for number in np.random.default_rng(0).permutation(held_out.sentence_count):
        words = [held_out.vocabulary[token] for token in held_out.sentence(number)[:4]]
        if len(words) < 4 or len(words[-1]) < shortest or not words[-1].isalpha():
            continue
        whole = join_words(words)
        prompt = whole[: -(len(words[-1]) // 2)]
        starts = {"plain": (model, model.encode(prompt)), "healed": heal(model, prompt)}
        for kind, (searched, ids) in starts.items():
            written = model.decode([*ids, *greedy(searched, ids, DEPTH).best.tokens])
            right[kind] += written.startswith(whole)
        if (tried := tried + 1) == CUT_WORDS:
            break
    report.row(corpus=name, words=tried, right_plain=right["plain"], right_healed=right["healed"])


def _evidence(report: Report, megabytes: float) -> None:
    words = split_words(report.text("wikipedia", megabytes))
    model = train_word_ngram(words)
    indexing, index = timed(partial(index_tokens, words), repeats=2)
    times = []
    for prompt in ("", "of the", ", the", "in the", "is a"):
        prefix = model.encode(prompt)
        token = int(model.log_probs([prefix]).argmax())
        times.append(timed(partial(explain, model.ngram, index, prefix, token), repeats=2)[0])
    report.row(MB=megabytes, index_s=indexing, slowest_click_ms=1000 * max(times))
