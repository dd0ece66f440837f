"""Keys that cannot be guessed, for addresses, secret links and requests."""

import secrets

from django.utils.crypto import salted_hmac

KEY_LENGTH = 20
# No letters that are mistaken for digits: an address is sometimes typed into a TV.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    # One draw, because each is a system call, and an import makes keys by the thousand.
    number, key = secrets.randbelow(len(_ALPHABET) ** KEY_LENGTH), ""
    for _ in range(KEY_LENGTH):
        number, place = divmod(number, len(_ALPHABET))
        key += _ALPHABET[place]
    return key


def derived_key(*parts: object) -> str:
    """A key that is the same for the same parts, and as hard to guess as a random one."""
    # Stored keys were derived with this salt, so it cannot change.
    return salted_hmac("players.keys", repr(parts), algorithm="sha256").hexdigest()[:KEY_LENGTH]
