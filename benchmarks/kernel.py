"""A real kernel to run code in."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from jupyter_client.manager import start_new_kernel


class Kernel:
    def __init__(self, client: Any, process: psutil.Process) -> None:
        self.client, self.process = client, process

    def run(self, code: str) -> str:
        """Run code as a cell, and return what it prints."""
        printed: list[str] = []
        reply = self.client.execute_interactive(
            code, output_hook=lambda message: printed.append(message["content"].get("text", ""))
        )
        if reply["content"]["status"] != "ok":
            raise RuntimeError("\n".join(reply["content"]["traceback"]))
        return "".join(printed)

    def megabytes(self) -> float:
        """The kernel's resident memory."""
        return self.process.memory_info().rss / 1e6


@contextmanager
def kernel(folder: str | None = None) -> Iterator[Kernel]:
    """A fresh kernel, shut down afterwards."""
    manager, client = start_new_kernel(cwd=folder, stderr=subprocess.DEVNULL)
    try:
        yield Kernel(client, psutil.Process(manager.provisioner.pid))  # type: ignore[union-attr]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
