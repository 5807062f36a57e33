import pytest

from course_lib.starter import copy_course
from tools.lab import serve


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """JupyterLab on a learner's copy of the course."""
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    with serve(folder) as running:
        yield running
