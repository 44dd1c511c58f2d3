import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import close_session, constants, file_download
from huggingface_hub.hf_api import api
from tokenizers import Tokenizer, models

from core import hub
from core.errors import UserError
from core.hub.downloading import folder_of
from ui.frame.workspace import Workspace
from ui.shared.download import _download

MODEL = hub.Entry("tiny", "Tiny", "owner/tiny", "causal", 1)
COMMIT = "a" * 40
HTML = b"<html>Please log in</html>"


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
            is_api = "/api/" in self.path
            body = json.dumps(listing).encode() if is_api else server.files.get(name, b"")
            is_html = server.fault == "all html" or (server.fault == "files html" and not is_api)
            body = HTML if is_html else body
            self.send_response(403 if server.fault == "refused" else 200)
            self.send_header("Content-Length", str(len(body)))
            if not is_html:
                self.send_header("ETag", hashlib.sha1(body).hexdigest())
                self.send_header("X-Repo-Commit", server.commit)
            if name.endswith(".safetensors"):  # as the real hub offers a Xet transfer
                self.send_header("X-Xet-Hash", "b" * 64)
                self.send_header("X-Xet-Refresh-Route", f"{server.url}/xet")
            self.end_headers()
            return body

        def do_GET(self):
            body = self.do_HEAD()
            if self.path.endswith(".safetensors") and server.fault in ("cut", "stall"):
                self.wfile.write(body[: len(body) // 2])
                if server.fault == "stall":
                    server.stalled.set()
                    server.resume.wait(30)
            else:
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = dict(tiny_files), []
        server.fault, server.commit = None, COMMIT
        server.stalled, server.resume = threading.Event(), threading.Event()
        url = server.url = f"http://127.0.0.1:{server.server_port}"
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)  # as it is for users
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10)
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        close_session()
        monkeypatch.setattr(api, "endpoint", url)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.resume.set()
        server.shutdown()
        close_session()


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


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_the_weights_are_the_files_and_aligned(server, dtype):
    import torch
    from safetensors.torch import load, save

    stored = load(server.files["model.safetensors"])
    server.files["model.safetensors"] = save(
        {k: v.to(getattr(torch, dtype)) for k, v in stored.items()}
    )
    hub.download(MODEL)
    weights = dict(hub.load(MODEL).model.named_parameters())
    assert all(weight.equal(stored[name].float()) for name, weight in weights.items())
    assert all(weight.data_ptr() % 64 == 0 for weight in weights.values())


def test_stop_ends_even_a_stalled_download_and_the_next_one_completes(server):
    server.fault = "stall"
    assert hub.download(MODEL, on_progress=lambda _: server.stalled.is_set()).stopped
    assert not hub.is_cached(MODEL)
    server.fault = None
    server.resume.set()
    assert not hub.download(MODEL).stopped and hub.is_cached(MODEL)


def test_xet_is_not_used_and_is_left_as_it_was_found(server):
    assert file_download.is_xet_available()
    hub.download(MODEL)
    assert hub.is_cached(MODEL) and "/xet" not in server.asked
    assert constants.HF_HUB_DISABLE_XET is False


@pytest.mark.parametrize("fault", ["all html", "files html", "refused", "cut"])
def test_each_failure_gives_a_message_and_a_retry_works(server, fault, tmp_path):
    server.fault = fault
    with pytest.raises(UserError, match=r"could not be downloaded.*HF_ENDPOINT") as failure:
        hub.download(MODEL)
    assert not hub.is_cached(MODEL) and str(tmp_path) not in str(failure.value)
    server.fault = None
    hub.download(MODEL)
    assert hub.load(MODEL).model.config.n_embd == 8


def test_a_transfer_that_is_always_cut_and_never_resumed_gives_up(server):
    server.fault, server.files["model.safetensors"] = "cut", bytes(2_000_000)
    with pytest.raises(UserError, match="could not be downloaded"):
        hub.download(MODEL)
    assert len(server.asked) < 30


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_page_served_in_place_of_a_file_is_not_kept(server, name):
    real, server.files[name] = server.files[name], HTML
    with pytest.raises(UserError, match="was not the model"):
        hub.download(MODEL)
    assert not hub.is_cached(MODEL)
    server.files[name] = real
    hub.download(MODEL)
    assert hub.load(MODEL).model.config.n_embd == 8


@pytest.mark.parametrize(("scheme", "has_socksio"), [("socks5", 1), ("socks5", 0), ("socks", 1)])
def test_a_socks_proxy_that_fails_gives_a_message(server, monkeypatch, scheme, has_socksio):
    if not has_socksio:
        monkeypatch.setitem(sys.modules, "socksio", None)

    def answer_nonsense():
        with suppress(OSError), proxy.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 400 Bad Request")

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        threading.Thread(target=answer_nonsense, daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@127.0.0.1:{proxy.getsockname()[1]}")
        with pytest.raises(UserError, match="proxy failed") as failure:
            hub.download(MODEL)
    assert "secret" not in str(failure.value)


def test_a_cache_that_cannot_be_written_is_named_as_the_cause(server, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "file"))
    with pytest.raises(UserError, match="HF_HOME"):
        hub.download(MODEL)


def test_a_download_goes_to_hf_endpoint_and_asks_for_the_pinned_commit(server, tmp_path):
    entry = hub.find("gpt2-tokenizer")
    server.commit = entry.revision
    code = "from core import hub; hub.download(hub.find('gpt2-tokenizer'))"
    changes = {"HF_ENDPOINT": server.url, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
    subprocess.run([sys.executable, "-c", code], env=os.environ | changes, check=True)
    assert hub.is_cached(entry)
    assert server.asked and all(entry.revision in path for path in server.asked)


def test_every_listed_model_is_pinned():
    assert all(len(entry.revision) == 40 for entry in hub.entries())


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
    hub.download(MODEL)
    (folder_of(MODEL) / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(UserError, match="damaged"):
        hub.load(MODEL)


def test_an_unreachable_hub_gives_a_plain_message(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match="Check the connection"):
        hub.download(MODEL)


def test_the_app_downloads_a_model_again_after_it_was_deleted(server):
    for _ in range(2):
        _download(Workspace(), MODEL)
        shutil.rmtree(folder_of(MODEL))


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
