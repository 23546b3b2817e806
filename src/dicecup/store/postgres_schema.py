"""The tables and the one function that dicecup keeps in a PostgreSQL database, which may hold other things too."""

from typing import Any, LiteralString

from psycopg import Connection

from dicecup.store.entries import StoreError

# With a log's hash, this names the advisory lock that whoever writes to the log holds.
LOCK_SPACE = int.from_bytes(b"dice")

# The schema's version is the number of steps taken. A released step never changes: add another.
MIGRATIONS: list[LiteralString] = [
    """
    CREATE TABLE dicecup_schema (version integer NOT NULL);
    INSERT INTO dicecup_schema VALUES (0);

    CREATE TABLE dicecup_entries (
        log text COLLATE "C" NOT NULL,
        version bigint NOT NULL,
        kind text COLLATE "C" NOT NULL,
        body bytea NOT NULL,
        receipt bytea,
        PRIMARY KEY (log, version)
    );
    CREATE UNIQUE INDEX dicecup_receipts ON dicecup_entries (log, receipt) WHERE receipt IS NOT NULL;
    CREATE INDEX dicecup_kinds ON dicecup_entries (log, kind, version);
    CREATE INDEX dicecup_logs ON dicecup_entries (log) WHERE version = 1;

    -- A whole grouped commit in one round trip, so that a client that freezes holds no lock.
    -- The batch is [[rows, riders], ...] with bytes in base64. Returns the places of the appends in conflict.
    CREATE FUNCTION dicecup_commit(lock_space integer, logs jsonb, batch jsonb) RETURNS integer[]
    LANGUAGE plpgsql AS $$
    DECLARE
        refused integer[] := '{}';
        entries jsonb;
        entry jsonb;
    BEGIN
        -- In one order everywhere, so that two commits cannot deadlock.
        PERFORM pg_advisory_xact_lock(lock_space, hash)
        FROM (SELECT DISTINCT hashtext(log) AS hash FROM jsonb_array_elements_text(logs) AS log ORDER BY 1) AS hashes;

        FOR place IN 0 .. jsonb_array_length(batch) - 1 LOOP
            entries := batch -> place -> 0;
            FOR step IN 0 .. jsonb_array_length(entries) - 1 LOOP
                entry := entries -> step;
                INSERT INTO dicecup_entries (log, version, kind, body, receipt)
                SELECT entry ->> 0, (entry ->> 1)::bigint, entry ->> 2,
                    decode(entry ->> 3, 'base64'), decode(entry ->> 4, 'base64')
                WHERE (entry ->> 1)::bigint = 1 OR (entry ->> 1)::bigint - 1 = (
                    SELECT version FROM dicecup_entries WHERE log = entry ->> 0 ORDER BY version DESC LIMIT 1
                )
                ON CONFLICT DO NOTHING;
                IF NOT FOUND THEN
                    -- Taken back by hand: a savepoint for every append would cost more.
                    FOR earlier IN 0 .. step - 1 LOOP
                        DELETE FROM dicecup_entries
                        WHERE log = entries -> earlier ->> 0 AND version = (entries -> earlier ->> 1)::bigint;
                    END LOOP;
                    refused := refused || place;
                    EXIT;
                END IF;
            END LOOP;
        END LOOP;

        -- Riders go last: they fit any version, and must not take one that an append of this commit asks for.
        FOR place IN 0 .. jsonb_array_length(batch) - 1 LOOP
            CONTINUE WHEN place = ANY (refused);
            FOR step IN 0 .. jsonb_array_length(batch -> place -> 1) - 1 LOOP
                entry := batch -> place -> 1 -> step;
                INSERT INTO dicecup_entries (log, version, kind, body)
                SELECT log, version + 1, entry ->> 'kind', decode(entry ->> 'body', 'base64')
                FROM dicecup_entries WHERE log = entry ->> 'log' ORDER BY version DESC LIMIT 1;
            END LOOP;
        END LOOP;
        RETURN refused;
    END $$;
    """,
    """
    -- Release 1.1.0 kept long bodies in side logs, and in their place a NUL, "ahead" and [side log, version] as JSON.
    UPDATE dicecup_entries AS pointer SET body = coalesce((
        SELECT side.body FROM dicecup_entries AS side
        WHERE side.log = convert_from(substr(pointer.body, 7), 'UTF8')::jsonb ->> 0
            AND side.version = (convert_from(substr(pointer.body, 7), 'UTF8')::jsonb ->> 1)::bigint
    ), body) WHERE substr(body, 1, 6) = decode('006168656164', 'hex');
    DELETE FROM dicecup_entries WHERE log LIKE 'ahead/%';
    """,
]


def schema_version(connection: Connection[Any], db: str) -> int:
    """0 for a database that dicecup has not used. Someone else's tables and a newer release's are refused."""
    # Asked of the catalogue itself: a look-up by name may be answered from a cache older than the migration's lock.
    tables = connection.execute(
        "SELECT tablename FROM pg_tables"
        " WHERE tablename IN ('dicecup_schema', 'dicecup_entries') AND schemaname = ANY (current_schemas(false))"
    ).fetchall()
    if not tables:
        return 0
    versions = connection.execute("SELECT * FROM dicecup_schema").fetchall() if ("dicecup_schema",) in tables else []
    if len(versions) != 1 or not isinstance(version := versions[0][0], int):
        raise StoreError("store-not-ours", db=db)
    if version > len(MIGRATIONS):
        raise StoreError("store-newer", db=db, found=version, known=len(MIGRATIONS))
    return version


def migrate(connection: Connection[Any], db: str) -> None:
    with connection.transaction():
        # Processes that start together take turns, however long a step takes.
        connection.execute("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
        connection.execute("SELECT pg_advisory_xact_lock(%s::bigint)", (LOCK_SPACE,))
        version = schema_version(connection, db)
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            connection.execute(step)
            connection.execute("UPDATE dicecup_schema SET version = %s", (number,))
