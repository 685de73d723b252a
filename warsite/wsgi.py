"""The WSGI application. Each process that serves it also plays the site's runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warsite.settings")
application = get_wsgi_application()

from cards.runs.background import start_background_work  # noqa: E402 - needs Django set up.

start_background_work()
