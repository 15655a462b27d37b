"""Settings: arguments first, then RESCIND_* variables, then defaults."""

from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rescind.schema.errors import invalid


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="RESCIND_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("rescind"))
    cache: Path = Field(default_factory=lambda: user_cache_path("rescind"))
    secret: SecretStr | None = None
    ledger: Path | None = None

    # A server of your own.
    uri: str | None = None
    user: str = "neo4j"
    password: SecretStr | None = None
    database: str | None = None

    # The managed server.
    idle_seconds: float = Field(900, gt=0)
    heap: str = Field("2g", pattern=r"^\d+[mMgG]$")
    java_options: str = ""
    maven_mirror: str | None = None

    # Embedding: a folder, or the name of a model at `embedding_url`.
    embedding_model: str | None = None
    embedding_url: str | None = None
    embedding_key: SecretStr | None = None
    min_similarity: float = Field(0.25, ge=-1, le=1)
    tokenizer: Path | None = None

    # Extraction by a language model, in place of the built-in extractor.
    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None

    # Upkeep: whether it runs by itself, and a folder, s3:// or gs:// URL for cold records.
    upkeep: bool = True
    archive: str | None = None

    # The HTTP service.
    api_key: SecretStr | None = None
    keys: Path | None = None
    allowed_hosts: str = ""  # names, separated by commas
    requests_per_second: int = Field(1_000, ge=1)
    requests_at_once: int = Field(256, ge=1)
    request_bytes: int = Field(64 * 2**20, ge=1)
    upload_bytes: int = Field(4 * 2**30, ge=1)

    @field_validator("home", "cache", "ledger", "tokenizer", "keys")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().resolve()

    @classmethod
    def load(cls, **given: Any) -> Self:
        """Settings from `given`, where None means not given, and from the environment."""
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise invalid(error, "settings") from None
