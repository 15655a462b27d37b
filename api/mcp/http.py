"""Moved."""

from rescind.api.http.mcp import Endpoint as Endpoint
