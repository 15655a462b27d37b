"""The tools as an MCP server, on any transport."""

import json
import logging
from collections.abc import Callable
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from anyio.to_thread import run_sync
from mcp import types
from mcp.server import Server, ServerRequestContext
from pydantic import ValidationError

from rescind.api.mcp.tools import TOOLS, Tool
from rescind.schema.errors import InvalidInput, RescindError, invalid

if TYPE_CHECKING:
    from rescind.api.space import Space

Context = ServerRequestContext[Any, Any]

log = logging.getLogger("rescind.mcp")

_INSTRUCTIONS = (
    "Long-term memory about the user. Call `recall` before answering anything that may depend on "
    "earlier conversations, and `remember` when you learn something lasting."
)


def _listed(name: str, tool: type[Tool]) -> types.Tool:
    schema = tool.model_json_schema()
    del schema["description"]
    return types.Tool(
        name=name,
        title=name.title(),
        description=" ".join((tool.__doc__ or "").split()),
        input_schema=schema,
        annotations=types.ToolAnnotations(
            read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=False
        ),
    )


def _tool(call: types.CallToolRequestParams) -> Tool:
    if call.name not in TOOLS:
        raise InvalidInput(f"There is no such tool. The tools are {', '.join(TOOLS)}.")
    try:
        return TOOLS[call.name].model_validate(call.arguments or {})
    except ValidationError as error:
        raise invalid(error) from None


def _failed(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)


def create_server(
    space_of: Callable[[Context], Space], tell: Callable[[RescindError], str] = str
) -> Server[Any]:
    """`space_of` gives a call's space, and may block. `tell` words an error for the model."""
    tools = {name: _listed(name, tool) for name, tool in TOOLS.items()}

    async def list_tools(context: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            result = await run_sync(
                lambda: _tool(call).run(space_of(context)), abandon_on_cancel=True
            )
        except RescindError as error:
            return _failed(tell(error))
        except Exception as error:  # noqa: BLE001 - the SDK would log its message, which may quote
            log.error("The tool %s failed with %s.", call.name, type(error).__name__)
            return _failed("The tool failed unexpectedly. `rescind doctor` may say why.")
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(content=[types.TextContent(text=text)])

    server: Server[Any] = Server(
        "rescind",
        version=version("rescind"),
        instructions=_INSTRUCTIONS,
        get_tool_input_schema=lambda name: tools[name].input_schema if name in tools else None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.clear()  # It holds only OpenTelemetry's, and the service keeps no traces.
    return server
