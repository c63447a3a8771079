"""Model files: a zip of one JSON header and numpy arrays. Reading one never runs code."""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._formats.atomic import atomic_write
from sentfuse._results.errors import ModelError

FORMAT = "sentfuse-model"
FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent.parent / "_data"
_HEADER = "model.json"


@dataclass(frozen=True, slots=True)
class ModelFile:
    """`kind` says which code understands `metadata` (anything JSON can hold) and `arrays`."""

    kind: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)


def write_model(path: str | os.PathLike[str], model: ModelFile) -> None:
    """Write atomically. The same model always gives the same bytes."""
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "kind": model.kind}
    with atomic_write(Path(path), binary=True) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_entry(_HEADER), json.dumps(header | {"metadata": dict(model.metadata)}))
        for name, array in model.arrays.items():
            with archive.open(_entry(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_model(path: str | os.PathLike[str]) -> ModelFile:
    try:
        with zipfile.ZipFile(path) as archive:
            header = _read_header(archive, path)
            arrays = {
                name.removesuffix(".npy"): _read_array(archive, name)
                for name in archive.namelist()
                if name != _HEADER
            }
            return ModelFile(str(header["kind"]), dict(header["metadata"]), arrays)
    except FileNotFoundError:
        raise ModelError(f"there is no model file at {path}") from None
    except (IsADirectoryError, PermissionError) as error:
        raise ModelError(f"the model {path} cannot be read: {error.strerror}") from error
    except ModelError:
        raise
    except Exception as error:  # zipfile, zlib, json and numpy each report damage in their own way
        raise damaged(path, error) from error


def damaged(path: str | os.PathLike[str], cause: Exception) -> ModelError:
    reason = f"it lacks {cause}" if isinstance(cause, KeyError) else str(cause)
    return ModelError(f"{path} is damaged or is not a sentfuse model ({reason})")


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _read_header(archive: zipfile.ZipFile, path: str | os.PathLike[str]) -> dict[str, Any]:
    if _HEADER not in archive.namelist():
        raise KeyError(_HEADER)
    header = dict(json.loads(archive.read(_HEADER)))
    if header["format"] != FORMAT:
        raise ValueError("its header names another format")
    if header["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {header['format_version']}, and this sentfuse reads up to "
            f"{FORMAT_VERSION}. Upgrade sentfuse."
        )
    return header


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    # Reading the member whole makes zipfile compare its checksum.
    return np.asarray(np.load(io.BytesIO(archive.read(name)), allow_pickle=False))
