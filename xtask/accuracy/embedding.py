"""Compares sleuth's embedder with ONNX Runtime. It needs `pip install onnxruntime 'tokenizers<0.23'`.

    embedding.py reference MODEL                  print the vectors that the tests expect
    embedding.py speed MODEL SLEUTH REPOSITORY    passages a second of processor time, for each

MODEL is the folder that holds tokenizer.json and onnx/model_quantized.onnx.
"""

from __future__ import annotations

import json
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

MOST_TOKENS = 128
BATCH_SIZES = (1, 16)
SENTENCES = [
    "retry",
    "client send request: sleep backoff attempt doubles the delay after each failure",
    "Café naïve 検索 — letters beyond ASCII",
    "a text that is cut at the limit " * 30,
]


class Reference:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(folder / "onnx/model_quantized.onnx", options)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.enable_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)

    def embed(self, texts: list[str]) -> np.ndarray:
        encoded = self.tokenizer.encode_batch(texts)
        ids, mask = np.array([it.ids for it in encoded]), np.array([it.attention_mask for it in encoded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        sums = (self.session.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def index(sleuth: str, repository: str, settings: str) -> float:
    """The processor time that `sleuth index --meaning` adds to a new index."""
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "sleuth").mkdir()
        (Path(home) / "sleuth/config.toml").write_text(f"[meaning]\n{settings}\n")
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home}
        command = [sleuth, "-C", repository, "--threads", "1", "index"]
        subprocess.run(command, env=environment, check=True)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*command, "--meaning"], env=environment, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def passages(sleuth: str, repository: str) -> list[str]:
    """The texts that sleuth embeds, as it sends them to a server."""
    texts: set[str] = set()

    class Recorder(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            inputs = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
            texts.update(inputs)
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": [{"embedding": [1]} for _ in inputs]}).encode())

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        index(sleuth, repository, f'name = "recorder"\nurl = "http://127.0.0.1:{server.server_port}"')
        server.shutdown()
    return sorted(texts, key=len)


def compare_speed(model: Path, sleuth: str, repository: str) -> None:
    texts, reference = passages(sleuth, repository), Reference(model)
    own = len(texts) / index(sleuth, repository, f"folder = {json.dumps(str(model.resolve()))}")
    print(f"sleuth, with loading and parsing: {own:.0f} of {len(texts)} passages a second")
    for size in BATCH_SIZES:
        start = time.process_time()
        for first in range(0, len(texts), size):
            reference.embed(texts[first:first + size])
        rate = len(texts) / (time.process_time() - start)
        print(f"ONNX Runtime, in batches of {size}: {rate:.0f}, so the ratio is {own / rate:.2f}")


def main() -> None:
    match sys.argv[1:]:
        case ["reference", model]:
            reference = Reference(Path(model))
            for text in SENTENCES:
                vector = [round(float(value), 4) for value in reference.embed([text])[0]]
                print(json.dumps([text, vector], separators=(",", ":")))
        case ["speed", model, sleuth, repository]:
            compare_speed(Path(model), sleuth, repository)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
