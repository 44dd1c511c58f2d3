import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants
from huggingface_hub.hf_api import api
from tokenizers import Tokenizer, models

from core import hub
from core.errors import UserError

MODEL = hub.Entry("tiny", "Tiny", "owner/tiny", "causal", 1)
COMMIT = "a" * 40


@pytest.fixture(scope="module")
def tiny_files(tmp_path_factory):
    from transformers import GPT2Config, GPT2LMHeadModel

    folder = tmp_path_factory.mktemp("tiny")
    config = GPT2Config(vocab_size=4, n_layer=1, n_embd=8, n_head=1, bos_token_id=0, eos_token_id=0)
    GPT2LMHeadModel(config).half().save_pretrained(folder)
    Tokenizer(models.BPE({"a": 0, "b": 1, "ab": 2}, [("a", "b")])).save(f"{folder}/tokenizer.json")
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return files | {"pytorch_model.bin": b"pickle", "modeling.py": b"raise SystemExit"}


@pytest.fixture
def server(tiny_files, tmp_path, monkeypatch):
    """A hub on loopback that holds one model, and an empty cache."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            listing = {"id": "owner/tiny", "siblings": [{"rfilename": f} for f in server.files]}
            name = self.path.rpartition("/")[2]
            body = json.dumps(listing).encode() if "/api/" in self.path else server.files[name]
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("X-Repo-Commit", COMMIT)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = dict(tiny_files), []
        url = f"http://127.0.0.1:{server.server_port}"
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(api, "endpoint", url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_reports_progress_and_takes_no_pickle_or_code(server):
    fractions = []
    assert not hub.is_cached(MODEL)
    hub.download(MODEL, on_progress=lambda progress: fractions.append(progress.fraction))
    assert hub.is_cached(MODEL)
    assert fractions == sorted(fractions) and fractions[-1] > 0
    assert not [path for path in server.asked if path.endswith((".bin", ".py"))]


def test_a_cached_model_loads_as_float32_with_no_request(server):
    hub.download(MODEL)
    server.asked.clear()
    hub.download(MODEL)
    loaded = hub.load(MODEL)
    assert server.asked == []
    assert str(loaded.model.dtype) == "torch.float32" and not loaded.model.training


def test_the_weights_are_the_files_aligned_in_one_block(server):
    from safetensors.torch import load

    hub.download(MODEL)
    weights = dict(hub.load(MODEL).model.named_parameters())
    stored = load(server.files["model.safetensors"])
    assert all(weight.equal(stored[name].float()) for name, weight in weights.items())
    assert all(weight.data_ptr() % 64 == 0 for weight in weights.values())
    assert len({weight.untyped_storage().data_ptr() for weight in weights.values()}) == 1


def test_a_stopped_download_is_not_taken_for_a_whole_one(server):
    def stop_at_the_weights(_):
        return server.asked[-1].endswith(".safetensors")

    assert hub.download(MODEL, on_progress=stop_at_the_weights).stopped
    assert not hub.is_cached(MODEL)


def test_a_tokenizer_comes_without_its_models_weights(server):
    entry = hub.Entry("words", "Tiny", "owner/tiny", "tokenizer", 1)
    hub.download(entry)
    assert hub.load_tokenizer(entry).encode("aba").ids == [2, 0]
    assert not hub.is_cached(MODEL)


def test_a_model_without_safetensors_is_refused(server):
    del server.files["model.safetensors"]
    with pytest.raises(UserError, match="no safetensors"):
        hub.download(MODEL)


def test_damaged_weights_are_named_as_such(server):
    server.files["model.safetensors"] = b"not weights"
    hub.download(MODEL)
    with pytest.raises(UserError, match="damaged"):
        hub.load(MODEL)


def test_an_unreachable_hub_gives_a_plain_message(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match="Check the connection"):
        hub.download(MODEL)


def test_loading_never_downloads(server):
    with pytest.raises(UserError, match="Download it first"):
        hub.load(MODEL)
    assert server.asked == []


def test_only_the_host_can_add_a_name(monkeypatch):
    with pytest.raises(UserError, match="not on this server's list"):
        hub.find("owner/extra")
    monkeypatch.setenv("TOKENTRAIL_MODELS", " owner/extra = 551, owner/other=3,")
    assert [entry.name for entry in hub.language_models()[-2:]] == ["extra", "other"]
    assert hub.find("owner/extra").megabytes == 551


@pytest.mark.parametrize("item", ["owner/extra", "../folder=1", "extra=1", "owner/extra=0"])
def test_a_malformed_host_entry_says_how_to_write_it(monkeypatch, item):
    monkeypatch.setenv("TOKENTRAIL_MODELS", item)
    with pytest.raises(UserError, match="owner/name=megabytes"):
        hub.language_models()
