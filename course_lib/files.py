"""Writing a file so that a failure leaves the earlier one whole."""

import os
import shutil
import uuid
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path`, then move into place in one step."""
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        draft.write_bytes(content)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
