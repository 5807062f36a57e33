import pytest

from course_lib.cli.learners_copy import copy_course
from tools.lab import chromium, serve


@pytest.fixture(scope="session", autouse=True)
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """JupyterLab on a learner's copy of the course."""
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    with serve(folder) as running:
        yield running
