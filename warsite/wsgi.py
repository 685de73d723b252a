"""The WSGI application. Each process that serves it has worker processes for costly work."""

import os
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warsite.settings")
_django = get_wsgi_application()

# These need Django set up.
from cards.site.background import start_background_work  # noqa: E402
from cards.site.jobs.queue import QUEUE_KEY  # noqa: E402

_starting = threading.Lock()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    with _starting:  # Not at import: threads would not survive the fork of `gunicorn --preload`.
        environ[QUEUE_KEY] = start_background_work()
    return _django(environ, start_response)
