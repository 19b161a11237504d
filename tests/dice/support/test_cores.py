import pytest

from dice.support import cores
from dice.support.threads import thread_count


@pytest.mark.parametrize(
    ("groups", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, (2,)),
        ("0::/", {"cpu.max": "max 100000"}, ()),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "400000 100000"}, (1, 4)),
        (
            "5:memory:/x\n4:cpu,cpuacct:/docker/abc",
            {"cpu,cpuacct/cpu.cfs_quota_us": "300000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            (3,),
        ),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, ()),
        ("nonsense", {"cpu.max": "1 0"}, ()),
        (None, {}, ()),
    ],
)
def test_quotas_are_read(tmp_path, groups, files, quotas):
    named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (named | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cores.cpu_quotas(str(tmp_path)) == quotas


def test_threads_keep_to_the_quota(monkeypatch):
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(cores, "cpu_quotas", lambda: (8, 3))
    assert (thread_count(None), thread_count(5)) == (3, 5)
