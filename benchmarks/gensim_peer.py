"""gensim's side of the word vector benchmark: `python gensim_peer.py FOLDER`.

gensim has no build for the project's Python, so this runs in another one and imports nothing of
ours. FOLDER holds task.json and our vectors. gensim's vectors and result.json are written there.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.test.utils import datapath


def main(folder: Path) -> None:
    task = json.loads((folder / "task.json").read_text("utf-8"))
    model = FastText if task["fasttext"] else Word2Vec
    start, cpu_start = time.perf_counter(), time.process_time()
    theirs = model(task["sentences"], **task["options"]).wv
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    np.save(folder / "theirs.npy", theirs[task["words"]])

    ours = KeyedVectors(theirs.vector_size)
    ours.add_vectors(task["words"], np.load(folder / "ours.npy"))
    result = {
        "seconds": seconds,
        "cpu_seconds": cpu_seconds,
        "wordsim": [wordsim(vectors) if task["wordsim"] else "" for vectors in (ours, theirs)],
    }
    (folder / "result.json").write_text(json.dumps(result))


def wordsim(vectors: Any) -> float:
    """Spearman's correlation with the judgements of WordSim-353, which gensim ships."""
    return float(vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
