"""What Neo4j is told: its settings, and what it may log."""

from pathlib import Path

NEO4J_VERSION = "2026.08.1"

# For every server that we configure. Left alone, Neo4j reports usage, broadcasts on the local
# network, keeps the parameters of recent queries and lets LOAD CSV read any file or address.
PRIVACY_SETTINGS = {
    "dbms.usage_report.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
    "client.allow_telemetry": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    "internal.datacollector.max_recent_query_count": "0",
}

# For every server that we configure, too.
SPEED_SETTINGS = {
    # Each commit adds a segment to the vector index, and a search visits them all. The default
    # lets 50 of each size gather before it merges them.
    "internal.dbms.index.vector.standard_merge_factor": "8",
    # Otherwise a statement is planned anew for each mix of lengths of its lists and texts.
    "internal.cypher.use_parameter_size": "false",
    # And every ten seconds while a young store grows.
    "dbms.cypher.min_replan_interval": "10m",
}

HOST = "127.0.0.1"
USER = "neo4j"

MANAGED_SETTINGS = {
    "server.default_listen_address": HOST,
    "server.bolt.enabled": "true",
    "server.http.enabled": "false",
    # Holds about 100,000 records, and is only taken as it is needed.
    "server.memory.pagecache.size": "512m",
    "db.query.default_language": "CYPHER_25",
    "db.tx_log.preallocate": "false",
    # Old logs serve only online backups, which Community lacks, and they hold deleted text.
    "db.tx_log.rotation.retention_policy": "keep_none",
    # Otherwise every stop takes ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
}

# Neo4j's errors quote queries and values, and a log cannot forget. So nothing is logged but the
# server's account of starting and stopping, which goes to standard output.
_LOGS = """\
<Configuration status="ERROR">
  <Appenders>
    <Console name="out"><PatternLayout pattern="%d{ISO8601}{UTC}Z %p %m%n"/></Console>
  </Appenders>
  <Loggers>
    <Root level="OFF"><AppenderRef ref="out"/></Root>
    <Logger name="org.neo4j.server.CommunityBootstrapper" level="INFO"/>
    <Logger name="org.neo4j.dbms.database.DatabaseLifecycles" level="ERROR"/>
  </Loggers>
</Configuration>
"""


def configure(conf: Path, port: int) -> None:
    """Write the configuration into the folder `conf`. It names no path, so none needs escaping."""
    settings = {
        **PRIVACY_SETTINGS,
        **SPEED_SETTINGS,
        **MANAGED_SETTINGS,
        "server.bolt.listen_address": f"{HOST}:{port}",
        "server.bolt.advertised_address": f"{HOST}:{port}",
    }
    lines = ["# Rewritten at every start.", *(f"{key}={value}" for key, value in settings.items())]
    conf.mkdir(exist_ok=True)
    (conf / "neo4j.conf").write_text("\n".join(lines) + "\n")
    (conf / "user-logs.xml").write_text(_LOGS)
    (conf / "server-logs.xml").write_text(_LOGS)
