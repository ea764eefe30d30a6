"""The folder where the benchmark keeps its data and its peers. Each is made once, when needed."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
_PRIZE_USERS = {"full": 480_189, "tenth": 48_019}
_PEERS = {
    "native": ["numpy", "polars", "libmf"],
    "lenskit": ["lenskit", "polars"],
    "accuracy": ["myfm", "pandas", "scikit-surprise"],
    "ranking": ["implicit", "pandas"],
}


@dataclass(frozen=True)
class Workshop:
    folder: Path

    @property
    def db(self) -> Path:
        (self.folder / "scratch").mkdir(parents=True, exist_ok=True)
        return self.folder / "scratch" / "benchmark.duckdb"

    def python(self, name: str, *requirements: str) -> Path:
        """The Python of an environment that holds one peer, apart from netflix-sql and the rest."""
        home = self.folder / "environments" / name
        python = home / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        if not (home / "ready").exists():
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            install = [python, "-m", "pip", "install", "-q", *(requirements or _PEERS[name])]
            subprocess.run(install, check=True)
            (home / "ready").touch()
        return python

    def release(self, commit: str) -> Path:
        """The Python of an environment that holds netflix-sql as it was at a commit."""
        return self.python(commit, f"git+{HERE.parent.resolve().as_uri()}@{commit}")

    def prize(self, size: str) -> Path:
        """Synthetic files in the Prize's layout: 'full', or a 'tenth' of its users."""
        folder, unfinished = self.folder / f"prize-{size}", self.folder / "unfinished"
        if not folder.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            write = [self.python("native"), HERE / "prize_set.py", unfinished]
            subprocess.run([*write, "--users", str(_PRIZE_USERS[size])], check=True)
            unfinished.rename(folder)
        return folder
