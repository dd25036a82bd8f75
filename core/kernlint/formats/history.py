"""A font as it was at a git revision. Only the local repository is read."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from kernlint.errors import FontError

REGULAR_FILE = (b"100644", b"100755")


def extract(font: Path, sources: Sequence[Path], revision: str, into: Path) -> Path | None:
    """Writes the font, its sources and all feature files under `into`. None if it did not exist then."""
    font = font.resolve()
    top = _git(font.parent, "rev-parse", "--show-toplevel")
    if top is None:
        raise FontError("--since needs the font to be in a git repository")
    root = Path(os.fsdecode(top.rstrip(b"\r\n"))).resolve()
    commit = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        if _git(root, "rev-parse", "--is-shallow-repository") == b"true\n":
            raise FontError(
                f"{revision} is not in this shallow clone; run `git fetch --unshallow`, "
                "or check out with fetch-depth: 0"
            )
        raise FontError(f"git has no revision {revision}")
    # An older designspace may have had other UFOs, so whatever lies beside the present ones comes too.
    folders = {source.resolve().parent for source in sources}
    wanted = [os.fsencode(path.relative_to(root).as_posix()) for path in (font, *folders) if path.is_relative_to(root)]
    blobs = {}
    for line in (_git(root, "ls-tree", "-r", "-z", commit.decode().strip()) or b"").split(b"\0")[:-1]:
        (mode, _, blob), name = line.partition(b"\t")[0].split(), line.partition(b"\t")[2]
        own = name == wanted[0] or name.startswith(wanted[0] + b"/")
        beside = b".ufo" in name.lower() and any(
            folder == b"." or name.startswith(folder + b"/") for folder in wanted[1:]
        )
        other_layer = b".ufo/glyphs." in name.lower()
        if (
            mode in REGULAR_FILE
            and (own or beside or name.endswith(b".fea"))
            and not other_layer
            and b".." not in name.split(b"/")
        ):
            blobs[name] = blob
    contents, offset = (
        _git(root, "cat-file", "--batch", feed=b"".join(blob + b"\n" for blob in blobs.values())) or b"",
        0,
    )
    for name in blobs:
        header = contents[offset : contents.find(b"\n", offset)]
        if b" blob " not in header:
            raise FontError(f"this clone lacks the files of {revision}; fetch them first")
        start = offset + len(header) + 1
        offset = start + int(header.split()[2]) + 1
        file = into / os.fsdecode(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents[start : offset - 1])
    old = into / font.relative_to(root)
    return old if old.exists() else None


def _git(folder: Path, *arguments: str, feed: bytes | None = None) -> bytes | None:
    environment = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    try:
        run = subprocess.run(
            ["git", *arguments], cwd=folder, input=feed, capture_output=True, env=environment, check=False
        )
    except FileNotFoundError as error:
        raise FontError("--since needs git, which is not installed") from error
    return run.stdout if run.returncode == 0 else None
