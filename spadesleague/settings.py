"""Everything that differs between installs comes from the environment: see docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from spadesleague import environment as env
from spadesleague import slots

_package = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = Path(env.text("SPADES_DATA_DIR") or user_data_path("spadesleague", False))
DATA_DIR = DATA_DIR.expanduser().absolute()
AUTOMATIC_BACKUPS = env.switch("SPADES_BACKUPS", default=True)
BACKUP_DIR = Path(env.text("SPADES_BACKUP_DIR") or DATA_DIR / "backups").expanduser().absolute()

SECRET_KEY = env.text("SPADES_SECRET_KEY") or env.secret_key(DATA_DIR)
DEBUG = env.switch("SPADES_DEBUG", default=False)
SIGN_UP_OPEN = env.switch("SPADES_SIGN_UP", default=True)
QUICK_GAMES_OPEN = env.switch("SPADES_QUICK_GAMES", default=True)

PUBLIC_URL = env.origin("SPADES_URL")
TRUSTED_PROXIES = env.networks("SPADES_PROXY")
# A laptop answers to whatever name or number its network gives it.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it on plain http
# Addresses are secrets. `no-referrer` would also blank the Origin that the CSRF check reads.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_FAILURE_VIEW = "spadesleague.errors.stale_form"

MAX_STREAMS = env.count("SPADES_STREAMS", default=2000)
BODY_TIMEOUT_SECONDS = 30  # with nothing more arriving
MAX_REQUEST_BYTES = 2**20
MAX_IMPORT_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 50 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # several for each of a league's 500 players

INSTALLED_APPS = [
    "spadesleague",
    "transfer",
    "stats",
    "tournaments",
    "seasons",
    "scoring",
    "players",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "spadesleague.middleware.security_and_cache_headers",
    "spadesleague.middleware.request_limits",
    "spadesleague.middleware.lost_database_guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "players.phones.phone_middleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "spadesleague.urls"
WSGI_APPLICATION = "spadesleague.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "common.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
SLOTS = slots.SLOTS
FORM_RENDERER = "common.fields.FormRenderer"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 4000},  # a line for each hand in a full hall
    },
}

DATABASES = {"default": env.database("DATABASE_URL", default_file=DATA_DIR / "spades.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60  # an organizer signs in once a season
LOGIN_URL = "sign_in"
LOGOUT_REDIRECT_URL = "home"

# By name and address together, so that a stranger cannot lock an organizer out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "players.actions.accounts.hashed_username"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
# A failed post is stored, with these fields and `password` masked.
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "code",
    "current",
    "csrfmiddlewaretoken",
    "next",
]
AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "players/locked_out.html"

TIME_ZONE = "UTC"
USE_I18N = False

# One hash for all the files, as their folder: modules then import each other by plain names.
STATIC_HASH = env.static_hash(BASE_DIR / "static")
STATIC_URL = f"/static/{STATIC_HASH}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_HASH
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "spadesleague.static_files.MinifiedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "spadesleague.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": []}, "django.server": {"handlers": [], "propagate": True}},
}
