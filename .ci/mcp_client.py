"""Drives `sleuth mcp` with the official Python client, in its modern and its legacy mode.

Usage: mcp_client.py SLEUTH [CALLS]. With CALLS, it also checks that memory stays flat (Linux).
The client validates every result against the tool's output schema.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from mcp import Client, MCPError, StdioServerParameters

QUESTION = {"question": "where is total_price defined"}
CALLS: list[tuple[str, dict[str, Any]]] = [
    ("investigate", QUESTION),
    ("investigate", {"question": "how is the price of the items summed"}),
    ("grep", {"pattern": "sum"}),
    ("read", {"path": "basket.py"}),
]
MOST_GROWTH_MIB = 10


async def check_protocol(server: StdioServerParameters, mode: str) -> None:
    messages: list[str | None] = []

    async def note(_done: float, _total: float | None, message: str | None) -> None:
        messages.append(message)

    async with Client(server, mode=mode) as client:
        assert (client.protocol_version >= "2026-07-28") == (mode == "auto")
        tools = (await client.list_tools()).tools
        assert {"investigate", "inspect", "grep"} <= {tool.name for tool in tools}
        assert all(tool.annotations and tool.annotations.read_only_hint for tool in tools)

        answer = (await client.call_tool("investigate", QUESTION, progress_callback=note)).structured_content
        assert answer["citations"][0]["path"] == "basket.py", answer
        inspection = await client.call_tool("inspect", {"session_id": answer["session_id"]})
        assert inspection.structured_content["reasoning"]

        results = await asyncio.gather(*(client.call_tool(*call) for call in CALLS * 3))
        assert not any(result.is_error for result in results), results
        assert messages, "no progress arrived"
        assert (await client.call_tool("investigate", {})).is_error
        try:
            await client.call_tool("nothing", {})
        except MCPError as error:
            assert error.code == -32602
        else:
            raise AssertionError("an unknown tool was accepted")
        print(f"{mode}: protocol {client.protocol_version}, {len(tools)} tools")


def server_memory_mib() -> float:
    children = "".join(file.read_text() for file in Path("/proc/self/task").glob("*/children"))
    (server,) = children.split()
    status = Path(f"/proc/{server}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


async def check_memory(server: StdioServerParameters, calls: int) -> None:
    readings: list[float] = []
    async with Client(server) as client:
        for number in range(1, calls + 1):
            assert not (await client.call_tool(*CALLS[number % len(CALLS)])).is_error
            if number % (calls // 10) == 0:
                readings.append(server_memory_mib())
    print(f"resident MiB, every {calls // 10} calls:", *(f"{mib:.1f}" for mib in readings))
    assert readings[-1] - readings[0] < MOST_GROWTH_MIB


async def main(sleuth: str, calls: int) -> None:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as root:
        Path(root, "basket.py").write_text("def total_price(items):\n    return sum(items)\n")
        server = StdioServerParameters(command=sleuth, args=["mcp", "-C", root], env={"HOME": home})
        for mode in ("auto", "legacy"):
            await check_protocol(server, mode)
        if calls and sys.platform == "linux":
            await check_memory(server, calls)


if __name__ == "__main__":
    asyncio.run(main(os.path.abspath(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0))
