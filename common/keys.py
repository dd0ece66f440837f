"""Keys that cannot be guessed, for addresses, secret links and requests."""

import secrets

from django.utils.crypto import salted_hmac

KEY_LENGTH = 20
# No letters that are mistaken for digits: an address is sometimes typed into a TV.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(KEY_LENGTH))


def derived_key(*parts: object) -> str:
    """A key that is the same for the same parts, and as hard to guess as a random one."""
    # Stored keys were derived with this salt, so it cannot change.
    return salted_hmac("players.keys", repr(parts), algorithm="sha256").hexdigest()[:KEY_LENGTH]
