"""The HTTP service: the verbs of Space and Store, behind API keys."""

from rescind.api.http.app import create_app
from rescind.api.http.server import serve

__all__ = ["create_app", "serve"]
