"""A disk that fills under the managed server. It needs the right to mount a small one."""

import subprocess
from contextlib import suppress

import pytest
from chat import active
from homes import home_in

from rescind import Store, Unavailable


@pytest.fixture
def disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("cannot mount a tmpfs")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.slow
def test_a_full_disk_is_named_and_loses_nothing(disk):
    with home_in(disk / "home") as home, Store.local(home.path) as store:
        ana, kept = store.space("ana"), set()
        kept.add(ana.remember("Stored with room to spare").text)
        with suppress(OSError):
            (disk / "ballast").write_bytes(bytes(200 * 2**20))
        with pytest.raises(Unavailable, match="disk") as refusal:
            for number in range(1_000):
                kept.add(ana.remember(tried := f"Crate {number} is packed").text)
        assert "Crate" not in str(refusal.value)
        (disk / "ballast").unlink()
        kept.add(ana.remember("Stored once there was room again").text)
        assert active(ana) - {tried} == kept
        assert len(ana.records().items) <= len(kept) + 1
        assert "room to spare" in ana.recall("What was stored with room to spare?").text
        assert store.check().damage == []
