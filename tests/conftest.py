import pytest

pytest_plugins = ["pytester"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a test would be skipped")
    parser.addoption("--all", action="store_true", help="sweep all labs in every host")


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def pytest_collection_modifyitems(config, items):
    """The browser's files take longest. Begun first, they leave no process idle at the end.

    Most of the book's files come last among them, or a process would wait while it is built.
    """
    if not config.getoption("all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]
    later = (
        "test_book_opening",
        "test_book_pages",
        "test_book_reader",
        "test_book_work",
        "test_other_browsers",
    )
    items.sort(key=lambda item: (item.path.parent.name != "browser", item.path.stem in later))
