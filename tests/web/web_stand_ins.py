"""Jobs that stay busy until a test lets them go, so that no test depends on how long real work takes."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from sentfuse import InputError, ModelError


def no_model():
    raise ModelError("the model is damaged")


def process_id(_):
    return str(os.getpid()).encode()


def bad_input(_):
    raise InputError("sentence 2 is blank")


def bug(_):
    return {}["a detail of the server"]


def crash(_):
    os._exit(1)


@dataclass
class Gate:
    """A job that holds its worker until `open` is called."""

    folder: Path

    def __call__(self, _):
        (self.folder / f"entered-{os.getpid()}").touch()
        while not (self.folder / "open").exists():
            time.sleep(0.01)
        return b'"done"'

    def entered(self):
        return len(list(self.folder.glob("entered-*")))

    def open(self):
        (self.folder / "open").touch()
