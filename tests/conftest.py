import shutil
import tarfile

import pytest
from helpers import EXAMPLE, SHARED, sound_font
from hypothesis import settings

settings.register_profile("kernlint", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("kernlint")


@pytest.fixture
def font():
    return sound_font()


@pytest.fixture
def example(tmp_path):
    """A copy of the example, with its planted faults."""
    return shutil.copytree(EXAMPLE, tmp_path / "Example.ufo")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference fonts are not here")
    return SHARED


@pytest.fixture(scope="session")
def sources(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    with tarfile.open(shared / "fonts" / "sources.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "sources"
