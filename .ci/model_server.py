"""Checks both model protocols against a real llama.cpp server on loopback.

Usage: model_server.py SLEUTH SERVE, where `SERVE PORT CONTEXT_TOKENS` runs the server.
The model is too small to answer well, so only the protocol is checked.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

# Small, so that a prompt which overflows it is cheap to process once it has been halved.
CONTEXT_TOKENS = 512
SECONDS_TO_INSTALL_AND_START = 900


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_for(server: subprocess.Popen[bytes], url: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(SECONDS_TO_INSTALL_AND_START):
        assert server.poll() is None, "the model server ended"
        try:
            direct.open(f"{url}/health", timeout=5).close()
            return
        except OSError:
            time.sleep(1)
    raise AssertionError("the model server did not start")


def check(sleuth: str, url: str, api: str, home: str, root: str) -> None:
    def ask(*arguments: str, evidence_tokens: int = 300) -> dict[str, Any]:
        Path(home, ".config/sleuth/config.toml").write_text(
            f"[model]\nreply_tokens = 24\nstall_seconds = 280\nevidence_tokens = {evidence_tokens}\n"
        )
        model = ["--model", "smollm2", "--model-url", url, "--model-api", api]
        command = [sleuth, "--json", "-C", root, *model, *arguments]
        session = json.loads(subprocess.run(command, env={"HOME": home}, stdout=subprocess.PIPE).stdout)
        assert session["model"]["input_tokens"] and session["model"]["output_tokens"], session
        print(f"{api}: {arguments[-1][:50]}: {session['model']}", flush=True)
        return session

    assert ask("where is total_price defined")["explanation"]["text"]
    general = ask("what is 2+2")
    assert general["outcome"] == "success" and not general["tools_used"], general
    planned = ask("--planner", "model", "how is the total price of items summed")
    assert "basket.py" in [result["path"] for result in planned["results"]], planned
    replay = [sleuth, "replay", planned["id"]]
    subprocess.run(replay, env={"HOME": home}, capture_output=True, check=True)
    # Each digit is a token, so this overflows the context until the client has sent less.
    digits = ask("write a poem about " + "1234567890" * 60, evidence_tokens=10_000)
    assert digits["model"]["input_tokens"] < CONTEXT_TOKENS, digits


def main(sleuth: str, serve: str) -> None:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as root:
        Path(home, ".config/sleuth").mkdir(parents=True)
        Path(root, "basket.py").write_text("def total_price(items):\n    return sum(items)\n")
        log = Path(home, "server.log")
        with log.open("wb") as output:
            server = subprocess.Popen([serve, str(port), str(CONTEXT_TOKENS)], stdout=output, stderr=output)
        try:
            wait_for(server, url)
            for api in ("openai", "anthropic"):
                check(sleuth, url, api, home, root)
        except BaseException:
            print(log.read_text(errors="replace")[-2000:], file=sys.stderr)
            raise
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]), sys.argv[2])
