"""The pages, in the order of the trail."""

from dataclasses import dataclass

from core.errors import Message


@dataclass(frozen=True)
class Page:
    script: str
    title: Message
    next: str | None = None

    @property
    def path(self) -> str:
        """In the address: "pages/3_One_step.py" is at "One_step", and Home at the root."""
        return self.script.partition("_")[2].removesuffix(".py")


# The main road is home, merges, embeddings, search. Each side path leads back to it.
PAGES = {
    "home": Page("app.py", Message("Home")),
    "merges": Page("pages/1_Merges.py", Message("BPE merges"), "embeddings"),
    "encoding": Page("pages/2_Encoding.py", Message("BPE encoding"), "one_step"),
    "one_step": Page("pages/3_One_step.py", Message("word2vec step"), "embeddings"),
    "embeddings": Page("pages/4_Embeddings.py", Message("Word embeddings"), "search"),
    "language_model": Page("pages/5_Language_model.py", Message("Language model"), "search"),
    "search": Page("pages/6_Search.py", Message("Beam search"), "sampling"),
    "sampling": Page("pages/7_Sampling.py", Message("Sampling"), "tasks"),
    "tasks": Page("pages/8_Tasks.py", Message("NLP tasks")),
}
