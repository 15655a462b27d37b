"""Every command: where it lives, and its line in `--help`. Mounting one takes a line here.

A place is `module:name` under `rescind.api`. It may hold a verb of Space or Store, a function
(see `build.py`) or a Typer app. Commands of a group go in a table of their own.
"""

from rescind.api.cli.groups import Sections

_DB: Sections = {
    "Commands": {
        "start": ("cli.db:start", "Start the server, downloading it if need be."),
        "stop": ("cli.db:stop", "Stop the server, whoever is using it."),
        "status": ("cli.db:status", "Say whether the server runs, and where its files are."),
        "backup": ("store:Store.backup", "Write the whole store to one file."),
        "restore": ("cli.db:restore", "Replace the store with a backup. The forgotten stays so."),
        "scrub": ("store:Store.scrub", "Remove deleted bytes from the server's files."),
    }
}

COMMANDS: Sections = {
    "Start here": {
        "demo": ("cli.demo:demo", "See it remember, correct and forget, in a space of its own."),
        "doctor": ("cli.doctor:doctor", "Name what is wrong with the install."),
    },
    "Store": {
        "add-messages": ("cli.verbs:add_messages", "Store chat turns."),
        "import": ("cli.importing:import_", "Import chats, exports or facts from a file."),
        "extract": ("space:Space.extract", "Extract again, or retry what a model failed on."),
        "remember": ("space:Space.remember", "Store one claim."),
        "derive": ("space:Space.derive", "Store a claim that rests on other records."),
        "set-summary": ("cli.verbs:set_summary", "Make a summary of claims and their inputs."),
    },
    "Read": {
        "recall": ("cli.verbs:recall", "Find what is relevant to a query."),
        "summary": ("space:Space.summary", "Show a summary as it stands now."),
        "get": ("space:Space.get", "Show one record."),
        "records": ("space:Space.records", "List records."),
        "explain": ("space:Space.explain", "Draw a record's lineage."),
        "history": ("space:Space.history", "List a record's versions."),
        "spaces": ("store:Store.spaces", "List the spaces."),
    },
    "Change": {
        "update": ("space:Space.update", "Replace a record that was true until now."),
        "correct": ("space:Space.correct", "Replace a record that was never true."),
        "end": ("space:Space.end", "Say that a record is no longer true."),
        "confirm": ("space:Space.confirm", "State a record again, which settles a conflict."),
        "hold": ("space:Space.hold", "Stop serving a record until it is restored."),
        "restore": ("space:Space.restore", "Undo a hold or a supersession."),
        "undo": ("space:Space.undo", "Take back a decision that was made on a chat turn."),
        "pin": ("space:Space.pin", "Serve a record with every recall."),
        "unpin": ("space:Space.unpin", "Serve a record only when it is relevant."),
    },
    "Forget": {
        "forget": ("cli.verbs:forget", "Delete records and all that derives from them."),
        "erase": ("cli.verbs:erase", "Delete a whole space."),
        "requests": ("space:Space.requests", "List the requests to forget that were made in chat."),
        "receipt": ("space:Space.receipt", "Check a forgetting again."),
        "suppress": ("space:Space.suppress", "Keep a category or a value out from now on."),
        "unsuppress": ("space:Space.unsuppress", "Let a category or a value in again."),
    },
    "Steward": {
        "queries": ("cli.steward:queries", "List the named queries."),
        "query": ("cli.steward:query", "Run a named query, as a table, JSON or CSV."),
        "check": ("cli.steward:check", "Verify the graph's invariants."),
        "revert": ("cli.steward:revert", "Withdraw what one agent version made."),
        "browse": ("cli.browse:browse", "Show a record's lineage in Neo4j Browser."),
    },
    "Upkeep": {
        "maintain": ("cli.upkeep:maintain", "Do the upkeep that is due."),
        "stats": ("cli.upkeep:stats", "Show what is stored, how it grows and what it costs."),
        "policy": ("cli.upkeep:policy", "Show the policy for upkeep."),
        "set-policy": ("cli.upkeep:set_policy", "Set retention, a quota and more from a file."),
        "unarchive": ("space:Space.unarchive", "Bring records back from the archive."),
        "reembed": ("cli.upkeep:reembed", "Move to another embedding model."),
    },
    "Operate": {
        "export": ("space:Space.export", "Write a space to a file."),
        "load": ("space:Space.load", "Merge an export into a space."),
        "serve": ("cli.serve:serve", "Serve the verbs over HTTP."),
        "mcp": ("cli.mcp:app", "Serve a space to an MCP client."),
        "keys": ("cli.keys:app", "Make, list and revoke API keys."),
        "db": (_DB, "Run, back up, restore and scrub the managed Neo4j."),
        "rekey": ("cli.db:rekey", "Accept a new secret in place of a lost one."),
    },
}
