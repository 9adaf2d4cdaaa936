import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every tool, so there a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("GWBASIC_NO_SKIPS"):
        report.outcome = "failed"
    return report
