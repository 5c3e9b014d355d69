-- State as a graph, its history, and the locks on it.
--
-- Node names compare byte by byte, as they do in Go, and have at most 1,024 bytes, so that they
-- fit in an index entry. A holder is the id of a run.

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

-- Every node that has had objects. Rows stay when their objects go, as a trace.
--
-- Nodes and objects are copied in bulk, under their root's lock. They have no foreign key, which would
-- be checked row by row. They keep few statistics, because an import waits for them to be gathered.
CREATE TABLE nodes (
    root_id      bigint NOT NULL,
    node         text COLLATE "C" NOT NULL CHECK (octet_length(node) BETWEEN 1 AND 1024),
    summary      json, -- of its current objects; null when it has none
    dependencies text[] COLLATE "C", -- of its current objects, in order
    since        bigint NOT NULL CHECK (since > 0), -- the version that wrote this row
    PRIMARY KEY (root_id, node)
);
CREATE INDEX nodes_by_version ON nodes (root_id, since);
ALTER TABLE nodes ALTER root_id SET STATISTICS 5, ALTER node SET STATISTICS 5, ALTER since SET STATISTICS 5;

-- Earlier edges can be read from the earlier objects.
CREATE VIEW edges AS SELECT root_id, node, unnest(dependencies) AS dependency FROM nodes;

-- The books: what was last applied to a node, or to a part of it, and the marks that it bears.
CREATE TABLE records (
    root_id        bigint NOT NULL REFERENCES roots,
    node           text COLLATE "C" NOT NULL CHECK (octet_length(node) BETWEEN 1 AND 1024),
    part           text COLLATE "C" NOT NULL, -- the node's own name stands for all of it
    -- SHA-256 of the part, which can be too long for an index.
    digest         bytea NOT NULL CHECK (digest = sha256(convert_to(part, 'UTF8'))),
    commit_sha     text NOT NULL DEFAULT '',
    fingerprint    text, -- null until it converges; empty if it was deleted
    pending_by     bigint CHECK (pending_by > 0),
    quarantined_by bigint[] NOT NULL DEFAULT '{}' CHECK (0 < ALL (quarantined_by)), -- earliest first
    PRIMARY KEY (root_id, node, digest)
);
CREATE INDEX records_pending ON records (root_id, pending_by) WHERE pending_by IS NOT NULL;
CREATE INDEX records_quarantined ON records (root_id) WHERE quarantined_by <> '{}';
ALTER TABLE records ALTER root_id SET STATISTICS 5, ALTER node SET STATISTICS 5, ALTER pending_by SET STATISTICS 5;

-- An object belongs to the versions from since up to, but not including, until. A change ends one row
-- and adds another, so history grows with changes and not with the root.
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
-- The start of the address finds one key's instances without reading the rest of their node.
CREATE UNIQUE INDEX objects_current ON objects (root_id, node, left(address, 300), digest) WHERE until IS NULL;
CREATE INDEX objects_past ON objects (root_id, until) WHERE until IS NOT NULL;
ALTER TABLE objects ALTER root_id SET STATISTICS 5, ALTER node SET STATISTICS 5, ALTER until SET STATISTICS 5;

-- Each root's queue. A request with a token is granted; one without is waiting, and holds nothing.
CREATE TABLE lock_requests (
    root_id      bigint NOT NULL REFERENCES roots,
    holder       bigint NOT NULL CHECK (holder > 0),
    place        bigint NOT NULL,
    whole        boolean NOT NULL,
    write_nodes  text[] NOT NULL,
    read_nodes   text[] NOT NULL,
    parts        jsonb, -- the list of what is held, for each node that is held in part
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
