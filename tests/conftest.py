"""What all tests share: a private study folder, seeded hypothesis, and CI's ban on skips."""

import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "drill", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("drill")


@pytest.fixture(autouse=True)
def private_history(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("DRILL_HOME", str(tmp_path_factory.mktemp("home")))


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
