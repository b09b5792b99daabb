"""`pytest --may-skip WORDS` fails a test that is skipped for any other reason, so CI cannot lose tests unnoticed."""

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--may-skip",
        action="append",
        metavar="WORDS",
        help="Fail on a skip whose reason does not contain these words. Repeat it for each expected reason.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_unexpected((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_unexpected((yield), collector.config)


def _fail_if_unexpected(report, config):
    expected = config.getoption("may_skip")
    if expected and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        if not any(words in reason for words in expected):
            report.outcome, report.longrepr = "failed", f"This skip is not expected here. {reason}"
    return report
