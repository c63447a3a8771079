"""The real downloader, behind a proxy of our own on loopback that lets nothing through."""

import os
import signal
import socket
import subprocess
import sys

import pytest

FUSE = """
import sys
from sentfuse._cli import main
from sentfuse._text import spacy_model
sys.modules[spacy_model.NAME] = None
spacy_model._CHANNEL = sys.argv.pop()
main()
"""


@pytest.fixture
def fetching(tmp_path):
    """A first run of the command, and its connection to the proxy."""
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.settimeout(120)
        address = f"127.0.0.1:{proxy.getsockname()[1]}"
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().endswith("_PROXY") and name != "SENTFUSE_SPACY_MODEL"
        } | {"HTTPS_PROXY": f"http://{address}", "SENTFUSE_CACHE": str(tmp_path)}
        command = [sys.executable, "-c", FUSE, "fuse", "--model", "paper", "It left.", "It left late."]
        with subprocess.Popen(
            [*command, f"https://{address}/channel"], env=environment, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                with proxy.accept()[0] as connection:
                    connection.recv(4096)
                    yield process, connection
            finally:
                process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_first_ctrl_c_ends_a_stalled_download(fetching, tmp_path):
    process, _ = fetching
    process.send_signal(signal.SIGINT)
    message = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in message, list(tmp_path.iterdir())) == (130, False, []), message


def test_a_proxy_that_wants_a_password_is_named(fetching):
    process, connection = fetching
    connection.sendall(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
    message = process.communicate(timeout=120)[1]
    assert process.returncode == 2
    assert "407 Proxy Authentication Required" in message
    assert "HTTPS_PROXY=" in message
