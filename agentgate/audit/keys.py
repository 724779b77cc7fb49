"""The Ed25519 keys that sign checkpoints."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from agentgate.errors import InputError
from agentgate.files import read_text

_PEM = serialization.Encoding.PEM


def default_key_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "agentgate", "checkpoint.key")


def public_key_path(key: Path) -> Path:
    return key.with_name(f"{key.name}.pub")


def make_key(path: Path) -> None:
    """Write a new key that only its owner can read, and its public half beside it."""
    key = Ed25519PrivateKey.generate()
    private = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent) as file:
            file.write(private)
            file.flush()
            os.fsync(file.fileno())
            # A link never replaces a key that another process made meanwhile.
            with suppress(FileExistsError):
                os.link(file.name, path)
                public_key_path(path).write_bytes(public)
    except OSError as error:
        raise InputError(
            f"cannot make the key {path}: {error.strerror}; choose a place with --key"
        ) from error


def read_private_key(path: Path) -> Ed25519PrivateKey:
    pem = read_text(path).encode()
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := serialization.load_pem_private_key(pem, password=None), Ed25519PrivateKey):
            return key
    raise InputError(f"{path} is not an unencrypted Ed25519 private key in PEM form; give another --key")


def trusted_key(given: str | None) -> Ed25519PublicKey:
    """The key in a PEM file or in 64 hex digits; by default, the public half of the local key."""
    if given is None:
        if not (local := default_key_path()).exists():
            raise InputError(
                "no trusted key: give the signer's with --public-key. The key inside a checkpoint proves"
                " nothing, since whoever rewrites a log can sign it anew"
            )
        return read_private_key(local).public_key()
    if re.fullmatch(r"[0-9a-fA-F]{64}", given):
        return Ed25519PublicKey.from_public_bytes(bytes.fromhex(given))
    pem = read_text(Path(given)).encode()
    with suppress(ValueError, UnsupportedAlgorithm):
        if isinstance(key := serialization.load_pem_public_key(pem), Ed25519PublicKey):
            return key
    raise InputError(f"{given} is not an Ed25519 public key in PEM form; give the signer's .pub file")
