"""The site's settings, with a data folder that is not the checkout's."""

import os
import tempfile

_FOLDER = tempfile.TemporaryDirectory(prefix="war-", ignore_cleanup_errors=True)
os.environ.setdefault("WAR_DATA_DIR", _FOLDER.name)

from warsite.settings import *  # noqa: E402, F403
