"""Failed tries were stored with their recovery codes and current passwords in the clear.

Older copies of the database still hold them, so a code that works is voided as well.
"""

import re

from django.contrib.auth.hashers import check_password, make_password
from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CODE_LENGTH = 20


def void_codes_and_delete_attempts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    attempts = apps.get_model("axes", "AccessAttempt").objects.using(database)
    typed = {
        "".join(filter(str.isalnum, value.lower()))
        for post in attempts.values_list("post_data", flat=True)
        for value in re.findall(r"^(?:code|current|code-current)=(.*)$", post, re.MULTILINE)
    }
    codes = [code for code in typed if len(code) == CODE_LENGTH]
    # The username may have been mistyped, so a code could be anyone's.
    for user in apps.get_model("players", "User").objects.using(database).exclude(recovery_code=""):
        if any(check_password(code, user.recovery_code) for code in codes):
            user.recovery_code = make_password(None)
            user.save(update_fields=["recovery_code"])
    attempts.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("axes", "0009_add_session_hash"),
        ("players", "0004_link_first_used_at"),
    ]

    operations = [migrations.RunPython(void_codes_and_delete_attempts, migrations.RunPython.noop)]
