-- State as a graph, its history, and the locks on it.
--
-- Node names compare byte by byte, as they do in Go, and have at most 1,024 bytes, so that two of them
-- fit in one index entry. A holder is the id of a run.

-- +goose Up
CREATE TABLE roots (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    repo      text COLLATE "C" NOT NULL CHECK (repo <> '' AND repo = lower(repo)),
    dir       text COLLATE "C" NOT NULL CHECK (dir <> ''),
    workspace text COLLATE "C" NOT NULL CHECK (workspace <> ''),
    version   bigint NOT NULL DEFAULT 0 CHECK (version >= 0),
    imported  boolean NOT NULL DEFAULT false,
    baselined boolean NOT NULL DEFAULT false,
    -- Every decision about the root begins by advancing its clock, which puts decisions in one order.
    -- Places in the queue and fencing tokens are readings of it.
    clock     bigint NOT NULL DEFAULT 0,
    UNIQUE (repo, dir, workspace),
    CHECK (version > 0 OR NOT imported)
);

-- The header of each version of a root's state, and where that version came from. Rows never change.
-- Version 0 is the empty state that a root is born with.
CREATE TABLE versions (
    root_id        bigint NOT NULL REFERENCES roots,
    version        bigint NOT NULL CHECK (version >= 0),
    lineage        text NOT NULL CHECK (lineage <> ''),
    serial         bigint NOT NULL DEFAULT 0,
    engine_version text NOT NULL DEFAULT '',
    unknown_fields bytea, -- a JSON object
    holder         bigint CHECK (holder > 0), -- null for an import
    commit_sha     text NOT NULL DEFAULT '',
    pull           bigint NOT NULL DEFAULT 0,
    actor          text NOT NULL DEFAULT '',
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (root_id, version)
);

-- Every node that has had objects or a mark. Rows stay when their objects go, as a trace.
CREATE TABLE nodes (
    root_id        bigint NOT NULL REFERENCES roots,
    node           text COLLATE "C" NOT NULL CHECK (octet_length(node) BETWEEN 1 AND 1024),
    summary        jsonb, -- of its current objects; null when it has none
    commit_sha     text NOT NULL DEFAULT '',
    fingerprint    text NOT NULL DEFAULT '',
    pending_by     bigint CHECK (pending_by > 0),
    quarantined_by bigint[] NOT NULL DEFAULT '{}' CHECK (0 < ALL (quarantined_by)), -- earliest first
    PRIMARY KEY (root_id, node)
);
CREATE INDEX nodes_pending ON nodes (root_id, pending_by) WHERE pending_by IS NOT NULL;
CREATE INDEX nodes_quarantined ON nodes (root_id) WHERE quarantined_by <> '{}';

-- An object belongs to the versions from since up to, but not including, until. A change ends one row
-- and adds another, so history grows with changes and not with the root.
--
-- Objects and edges are copied in bulk, in the transaction that writes their node. They have no foreign
-- key, which would be checked row by row.
CREATE TABLE objects (
    root_id  bigint NOT NULL,
    node     text COLLATE "C" NOT NULL,
    kind     text NOT NULL CHECK (kind IN ('instance', 'output', 'check')),
    address  text COLLATE "C" NOT NULL,
    deposed  text NOT NULL,
    -- SHA-256 of root, kind, address and deposed key: an address can be too long for an index.
    digest   bytea NOT NULL CHECK (octet_length(digest) = 32),
    -- The engine's own JSON. jsonb would reorder keys, rewrite numbers and refuse \u0000.
    resource bytea,
    body     bytea NOT NULL,
    since    bigint NOT NULL CHECK (since > 0),
    until    bigint CHECK (until > since),
    CHECK ((kind = 'instance') = (resource IS NOT NULL)),
    CHECK (kind = 'instance' OR deposed = '')
);
CREATE UNIQUE INDEX objects_current ON objects (digest) WHERE until IS NULL;
CREATE INDEX objects_current_by_node ON objects (root_id, node) WHERE until IS NULL;
CREATE INDEX objects_past ON objects (root_id, until) WHERE until IS NOT NULL;

-- What each node's current objects depend on. Earlier edges can be read from the earlier objects.
CREATE TABLE edges (
    root_id    bigint NOT NULL,
    node       text COLLATE "C" NOT NULL,
    dependency text COLLATE "C" NOT NULL CHECK (octet_length(dependency) <= 1024),
    PRIMARY KEY (root_id, node, dependency)
);

-- Each root's queue. A request with a token is granted; one without is waiting, and holds nothing.
CREATE TABLE lock_requests (
    root_id      bigint NOT NULL REFERENCES roots,
    holder       bigint NOT NULL CHECK (holder > 0),
    place        bigint NOT NULL,
    whole        boolean NOT NULL,
    write_nodes  text[] NOT NULL,
    read_nodes   text[] NOT NULL,
    token        bigint CHECK (token >= place),
    requested_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    granted_at   timestamptz,
    PRIMARY KEY (root_id, holder),
    UNIQUE (root_id, place),
    CHECK ((token IS NULL) = (granted_at IS NULL))
);

-- The last snapshot that each lease offered after it had lost its locks, as a state file.
CREATE TABLE rejected_snapshots (
    root_id     bigint NOT NULL REFERENCES roots,
    holder      bigint NOT NULL,
    token       bigint NOT NULL,
    file        bytea NOT NULL,
    rejected_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (root_id, holder, token)
);
