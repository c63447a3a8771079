import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.caching import FunctionCache

from sentfuse._decode.problem import Problem
from sentfuse._decode.search.jit import entry_point
from sentfuse._decode.solve import solve


def run_python(code):
    script = "import sys, numpy as np; from sentfuse._decode.solve import Problem, solve; " + code
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)


def test_a_later_process_loads_the_search_without_compiling():
    solve(Problem(np.ones(2), np.ones((3, 3))))
    result = run_python("print(solve(Problem(np.ones(2), np.ones((3, 3)))).bound)")
    assert (result.stdout, result.stderr) == ("5.0\n", "")


def test_choosing_nodes_loads_neither_numba_nor_highs():
    result = run_python(
        "arcs = np.array([[-np.inf, 0, 0], [-np.inf, -np.inf, 0], [0, 0, 0]]); "
        "print(solve(Problem(np.ones(2), arcs)).bound, 'numba' in sys.modules, 'highspy' in sys.modules)"
    )
    assert result.stdout == "2.0 False False\n"


def test_compiling_works_with_nowhere_to_cache_and_says_why_it_waits(capsys):
    without_a_file = eval("lambda x: x + 1")
    assert entry_point(without_a_file, 0)(1) == 2
    assert capsys.readouterr().err.count("compiling the decoder") == 1


def triple(x):
    return 3 * x


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"junk" * 50,
    "zeroed inside": lambda data: data[:100] + bytes(100) + data[200:],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again_once(tmp_path, monkeypatch, capsys, suffix, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    entry_point(triple, 0)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    capsys.readouterr()
    assert [entry_point(triple, 0)(5) for _ in range(2)] == [15, 15]
    assert capsys.readouterr().err.count("compiling the decoder") == 1


def test_compiling_works_on_a_full_disk(monkeypatch):
    failures = []

    def fail(*_):
        failures.append(True)
        raise OSError("No space left on device")

    monkeypatch.setattr(FunctionCache, "save_overload", fail)
    assert entry_point(lambda x: x + 2, 0)(1) == 3
    assert failures
