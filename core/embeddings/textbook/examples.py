"""The worked examples. Spaces in the Chinese ones fix where each word ends."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sentence:
    text: str
    centre: str


@dataclass(frozen=True)
class Synonyms:
    """A text in which two words have the same contexts, and never meet."""

    text: str
    pair: tuple[str, str]


SENTENCES = {
    "family": Sentence("The man loves his son. A cat eats fish.", "loves"),
    "son": Sentence("The man loves his son", "loves"),
    "language": Sentence("I love natural language processing", "natural"),
    "family-zh": Sentence("父亲 很 爱 他 的 儿子。小猫 吃 鱼。", "爱"),
    "son-zh": Sentence("父亲 很 爱 他 的 儿子", "爱"),
    "language-zh": Sentence("我 爱 自然 语言 处理", "自然"),
}

PIECES = {
    "where": Sentence("Tell me where she is, here or there", "where"),
    "where-zh": Sentence("我们 在 图书馆 读 图书，不 去 博物馆", "图书馆"),
}

SYNONYMS = {
    "tomato": Synonyms(
        "西红柿 很 甜。番茄 很 甜。吃 西红柿。吃 番茄。炒 西红柿。炒 番茄。切 西红柿。"
        "汽车 很 快。轿车 很 快。开 汽车。开 轿车。",
        ("西红柿", "番茄"),
    ),
    "sofa": Synonyms(
        "Sofa is soft. Couch is soft. Comfy sofa. Comfy couch. Leather sofa. Leather couch. "
        "Sofa bed. Taxi is fast. Cab is fast. Yellow taxi. Yellow cab.",
        ("sofa", "couch"),
    ),
}
