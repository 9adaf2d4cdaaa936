"""The quick way to resolve a path gives what the host's own does."""

import os

import pytest

from gwbasic.devices.disks.links import resolved


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("path", ["a/f", "a/none", "l/f", "a/m", "l/../a//f", "a/./f/", "loop/f"])
def test_it_is_realpath_before_and_after_a_link_appears(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").mkdir()
    (tmp_path / "a/f").touch()
    spellings = path, f"{tmp_path}/{path}", f"/{tmp_path}/{path}"
    for link, target in ("spare", "a"), ("l", "a"), ("a/m", "f"), ("loop", "loop"):
        os.symlink(target, link)
        assert [*map(resolved, spellings)] == [*map(os.path.realpath, spellings)]
