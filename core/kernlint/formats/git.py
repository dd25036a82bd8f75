"""The files of one git revision. Only the local repository is read."""

import io
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from kernlint.errors import FontError

REGULAR_FILE, LINK = (b"100644", b"100755"), b"120000"
# A hook is given these for its own folder; from any other they mislead git.
LOCATING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE")


class Revision:
    """Of the repository that holds `folder`. Files are named from its root, with forward slashes."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name, self.root = name, folder
        self._environment = _environment(folder)
        top = self._git("rev-parse", "--show-toplevel")
        if top is None:
            raise FontError("--since needs the font to be in a git repository")
        self.root = Path(os.fsdecode(top.rstrip(b"\r\n"))).resolve()
        self.files: dict[str, bytes] = {}
        self.links: dict[str, bytes] = {}
        for line in (self._git("ls-tree", "-r", "-z", self._commit()) or b"").split(b"\0")[:-1]:
            details, _, path = line.partition(b"\t")
            mode, _, blob = details.split()
            if mode in (*REGULAR_FILE, LINK) and b".." not in path.split(b"/"):
                (self.links if mode == LINK else self.files)[os.fsdecode(path)] = blob

    def read(self, names: Iterable[str]) -> dict[str, bytes]:
        """A link's content is its target."""
        blobs = {name: self.files.get(name) or self.links[name] for name in names}
        feed = b"".join(blob + b"\n" for blob in blobs.values())
        answer, contents = io.BytesIO((feed and self._git("cat-file", "--batch", feed=feed)) or b""), {}
        for name in blobs:
            header = answer.readline()
            if b" blob " not in header:
                raise FontError(f"this clone lacks the files of {self.name}; fetch them first")
            contents[name] = answer.read(int(header.split()[2]))
            answer.readline()
        return contents

    def _commit(self) -> str:
        if commit := self._git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{self.name}^{{commit}}"):
            return commit.decode().strip()
        if self._git("rev-parse", "--is-shallow-repository") == b"true\n":
            raise FontError(
                f"{self.name} is not in this shallow clone; run `git fetch --unshallow`, "
                "or check out with fetch-depth: 0"
            )
        raise FontError(f"git has no revision {self.name}")

    def _git(self, *arguments: str, feed: bytes | None = None) -> bytes | None:
        try:
            run = subprocess.run(
                ["git", *arguments], cwd=self.root, input=feed, capture_output=True, env=self._environment, check=False
            )
        except FileNotFoundError as error:
            raise FontError("--since needs git, which is not installed") from error
        return run.stdout if run.returncode == 0 else None


def _environment(folder: Path) -> dict[str, str]:
    environment = {key: value for key, value in os.environ.items() if key not in LOCATING}
    # A work tree whose repository is kept elsewhere can be found only by these two.
    stated = {key: os.path.realpath(os.environ[key]) for key in ("GIT_DIR", "GIT_WORK_TREE") if os.environ.get(key)}
    if len(stated) == 2 and folder.is_relative_to(stated["GIT_WORK_TREE"]):
        environment |= stated
    return environment | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
