"""Copy as Python, for the task on screen."""

from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.shared.decoding.prompted import prompted
from ui.shared.decoding.python import model_lines
from ui.shared.decoding.settings import ENDINGS, MODEL
from ui.tasks import bring, encoders, writers
from ui.tasks.results import CorpusVectors, Training
from ui.tasks.settings import FEATURES, OWN, PENALTY, SOURCE, TARGET, TASK, WIDTH, is_trained


def snippet(corpus_vectors: CorpusVectors, workspace: Workspace) -> str:
    task = workspace.get(TASK)
    if is_trained(workspace):
        return _trained(Training(workspace, task, corpus_vectors))
    if task == "language":
        return _continuation(workspace)
    if task == "translation":
        width, penalty = workspace.get(WIDTH), workspace.get(PENALTY)
        return f"""
from tokentrail.core import hub
from tokentrail.core.tasks.translation import SentenceTranslator, translate

{_loading(task, "model")}
translator = SentenceTranslator(model, {workspace.get(SOURCE)!r}, {workspace.get(TARGET)!r})
result = translate(translator, width={width}, length_penalty={penalty})
"""
    boxes, work, _ = encoders.TASKS[task]
    return f"""
from tokentrail.core import hub
from tokentrail.core.tasks.encoders import {work.__name__}

{_loading(task, "model")}
result = {work.__name__}(model, {", ".join(repr(workspace.get(box)) for box in boxes)})
"""


def _trained(training: Training) -> str:
    workspace = training.workspace
    seed, kind = workspace.get(SEED), workspace.get(FEATURES)
    imports = ["from tokentrail.core import tasks" + (", hub" if kind == "sentences" else "")]
    table = f"tasks.sample_table({training.table_code!r})"
    if training.table_code == OWN:
        name = bring.file_of(workspace).upload.name
        imports.append("from tokentrail.core.corpus import Upload, read_table")
        table = f'read_table(Upload(open({name!r}, "rb").read(), {name!r}))'
    if kind == "counts":
        vectors = "vectors = None  # count the words"
    elif kind == "sentences":
        vectors = _loading("sentences", "vectors")
    elif training.vectors_from == "table":
        vectors = f"vectors = tasks.vectors_from_texts(data, seed={seed})"
    else:
        vectors = training.corpus_vectors.lines(workspace, "vectors")
    columns = f"{training.text_column!r}, {training.label_column!r}"
    return f"""
{"\n".join(imports)}

table = {table}
data = tasks.split_table(table, {columns}, numbers={training.has_numbers}, seed={seed})
{vectors}
evaluation = tasks.evaluate(data, vectors=vectors, seed={seed})
result = evaluation, evaluation.model(vectors).explain({training.sentence!r})
"""


def _continuation(workspace: Workspace) -> str:
    readers = [it.__name__ for it in [writers.reader_of(workspace)] if it]
    is_table = workspace.get(MODEL) == "table"
    arguments = ["model", repr(prompted(workspace, ENDINGS).prompt), *readers]
    return f"""
{"from tokentrail.core.lm.table import Row, TableModel" if is_table else ""}
from tokentrail.core.tasks.writers import {", ".join(["continue_text", *readers])}

{model_lines(workspace)}
result = continue_text({", ".join(arguments)})
"""


def _loading(code: str, name: str) -> str:
    return f"entry = hub.find({code!r})\nhub.download(entry)\n{name} = hub.load(entry)"
