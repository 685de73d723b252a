"""Django settings. docs/hosting.md lists the environment variables that change them."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.utils.crypto import salted_hmac

from cards.engine.errors import read_whole
from cards.inputs.counts import read_count
from cards.limits import MAX_GAMES, MAX_LOG_FORM_BYTES, MAX_THREADS, SITE_GAMES, WORKERS
from cards.simulation.execution.workers import core_count

from . import environment

# A wheel carries templates/ and static/ inside this package; a checkout has them at its top.
_PACKAGE = Path(__file__).resolve().parent
_IS_CHECKOUT = (_PACKAGE.parent / "manage.py").exists()
BASE_DIR = _PACKAGE.parent if _IS_CHECKOUT else _PACKAGE

WAR_DATA_DIR = environment.data_folder(
    BASE_DIR / "data" if _IS_CHECKOUT else platformdirs.user_data_path("war", appauthor=False)
)
WAR_PUBLIC_URL = environment.public_url()
WAR_MAX_GAMES = environment.number(
    "WAR_MAX_GAMES", SITE_GAMES, lambda text: read_count(text, MAX_GAMES)
)
WAR_THREADS = environment.number(
    "WAR_THREADS",
    max(1, core_count() - 1),  # One core is left to the players.
    lambda text: read_whole(text, 1, MAX_THREADS, "it"),
)
WAR_WORKERS = min(
    core_count(),
    environment.number("WAR_WORKERS", WORKERS, lambda text: read_whole(text, 1, MAX_THREADS, "it")),
)
WAR_CLUSTER = environment.cluster()
WAR_ALLOWED_HOSTS = environment.allowed_hosts()
WAR_SERVED_TO_NETWORK = False  # `serve` sets this, from the address that it listens on.

DEBUG = environment.switch("WAR_DEBUG")
SECRET_KEY = environment.secret_key(WAR_DATA_DIR)
DATABASES = {"default": environment.database(WAR_DATA_DIR)}

_PUBLIC = urlsplit(WAR_PUBLIC_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *WAR_ALLOWED_HOSTS]
if _PUBLIC.hostname:
    ALLOWED_HOSTS.append(f"[{_PUBLIC.hostname}]" if ":" in _PUBLIC.hostname else _PUBLIC.hostname)
    CSRF_TRUSTED_ORIGINS = [WAR_PUBLIC_URL]
if _PUBLIC.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _PUBLIC.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.switch("WAR_HSTS_SUBDOMAINS")
# These two ask for HSTS on subdomains and for preloading, which bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "cards",
    "django.contrib.sessions",
    "django.contrib.messages",
    "whitenoise.runserver_nostatic",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "warsite.middleware.ReplyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "warsite.static_files.StaticFilesMiddleware",
    "csp.middleware.CSPMiddleware",
    "cards.site.jobs.middleware.JobMiddleware",  # For a job, only a worker runs those below.
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "warsite.cookies.OldCookiesMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "cards.site.middleware.SiteMiddleware",
]
ROOT_URLCONF = "warsite.urls"
WSGI_APPLICATION = "warsite.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "cards.templatetags.war",
            ],
        },
    }
]

# Static files are served from where they lie, so there is no collectstatic step. Each address
# carries a hash of the file, which is what makes the long cache life safe. Collecting at each start
# would rewrite files that other processes are serving, and on a full disk leave them empty.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "warsite.static_files.VersionedStaticFiles"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

SESSION_ENGINE = "cards.site.sessions"
# Cookies ignore the port, so each War site on one computer needs a name of its own.
SESSION_COOKIE_NAME = "war_session_" + salted_hmac("cookie", "", SECRET_KEY).hexdigest()[:8]
SESSION_COOKIE_AGE = 366 * 24 * 3600
MESSAGE_STORAGE = "warsite.cookies.MessageStorage"
CSRF_COOKIE_NAME = "war_csrftoken"
CSRF_FAILURE_VIEW = "cards.site.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# These suit a log, which stays in memory. JobMiddleware allows other addresses less.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_LOG_FORM_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 1

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief": {"()": "warsite.log.Brief"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # It warns of every request that has to wait.
    },
}
