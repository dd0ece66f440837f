"""What `serve` does by itself, on one thread: backups, and cleaning up after a crash."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection

from spadesleague import automatic_backups
from transfer.actions.deleting import remove_abandoned

CHECK_SECONDS = 10 * 60  # a laptop sleeps, so one long wait could miss the day

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    while True:
        try:
            remove_abandoned()  # first, so that a deleted league stays out of the backup
        except Exception:
            logger.exception("An interrupted import or delete could not be cleaned up yet.")
        if settings.AUTOMATIC_BACKUPS:
            automatic_backups.back_up_if_due()
        connection.close()
        time.sleep(CHECK_SECONDS)
