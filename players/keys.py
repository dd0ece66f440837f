"""Keys that cannot be guessed, for addresses, secret links and requests."""

import secrets

KEY_LENGTH = 20
# No letters that are mistaken for digits: an address is sometimes typed into a TV.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(KEY_LENGTH))
