from tests.practice.conftest import empty_record  # noqa: F401
