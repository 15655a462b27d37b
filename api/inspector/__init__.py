"""The pages where a person sees, corrects and forgets what is remembered about them."""

# The service adds these routes, and they use its gate: it must be the first to load.
import rescind.api.http  # noqa: F401
