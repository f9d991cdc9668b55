"""What all tests share: a private study folder, seeded hypothesis, and CI's ban on skips."""

import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "drill", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("drill")


@pytest.fixture(autouse=True)
def private_history(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("DRILL_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def set_points(monkeypatch):
    """Call it as `set_points(precision=3)` to change what the parts with those ids are worth."""
    from drill.problems.instance import build
    from drill.problems.instance.part import Part

    def set_points(**points):
        def part(id, *args, **keywords):
            return replace(Part(id, *args, **keywords), points=points.get(id, 1))

        monkeypatch.setattr(build, "Part", part)

    return set_points


def _fail_a_skip(report):
    if report.skipped and os.environ.get("DRILL_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are not allowed: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip((yield))
