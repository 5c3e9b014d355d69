package store

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// RootID identifies a root, whatever it is renamed to.
type RootID int64

// Root is a stored root, with the header of its current state, less any unknown fields.
type Root struct {
	ID RootID
	graphstate.Root
	graphstate.Header
	Version   int64 // 0: no state was ever stored
	Oldest    int64 // earlier versions are past their retention
	Trial     bool  // its state is a read-only copy of one that lives elsewhere
	Imported  bool
	Baselined bool // a whole run has recorded its fingerprints since the last import
}

const selectRoots = `
	SELECT id, repo, dir, workspace, roots.version, oldest, trial, imported, baselined, lineage, serial, engine_version
	FROM roots JOIN versions ON root_id = id AND versions.version = roots.version `

func scanRoot(row pgx.CollectableRow) (Root, error) {
	var root Root
	err := row.Scan(&root.ID, &root.Repo, &root.Dir, &root.Workspace, &root.Version, &root.Oldest, &root.Trial, &root.Imported, &root.Baselined,
		&root.Lineage, &root.Serial, &root.EngineVersion)
	return root, err
}

// Ensure returns the root, which it creates with an empty state and a fresh lineage if it is new.
func Ensure(ctx context.Context, db DB, name graphstate.Root) (Root, error) {
	if root, err := Find(ctx, db, name); !errors.Is(err, ErrNoRoot) {
		return root, err
	}
	if err := checkName(name.String()); err != nil {
		return Root{}, err
	}
	_, err := db.Exec(ctx, `
		WITH created AS (
			INSERT INTO roots (repo, dir, workspace) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id
		)
		INSERT INTO versions (root_id, version, lineage) SELECT id, 0, $4 FROM created`,
		name.Repo, name.Dir, name.Workspace, uuid.NewString())
	if err != nil {
		return Root{}, explain(err, "create the root %s", name)
	}
	return Find(ctx, db, name)
}

// Find returns the root of that name, or ErrNoRoot.
func Find(ctx context.Context, db DB, name graphstate.Root) (Root, error) {
	rows, _ := db.Query(ctx, selectRoots+`WHERE repo = $1 AND dir = $2 AND workspace = $3`, name.Repo, name.Dir, name.Workspace)
	root, err := pgx.CollectOneRow(rows, scanRoot)
	return root, explain(orMissing(err, ErrNoRoot), "find %s", name)
}

// Get returns the root with that id, or ErrNoRoot.
func Get(ctx context.Context, db DB, id RootID) (Root, error) {
	rows, _ := db.Query(ctx, selectRoots+`WHERE id = $1`, id)
	root, err := pgx.CollectOneRow(rows, scanRoot)
	return root, explain(orMissing(err, ErrNoRoot), "read root %d", id)
}

// List returns a repository's roots, by folder and workspace.
func List(ctx context.Context, db DB, repo string) ([]Root, error) {
	rows, _ := db.Query(ctx, selectRoots+`WHERE repo = $1 ORDER BY dir, workspace`, strings.ToLower(repo))
	roots, err := pgx.CollectRows(rows, scanRoot)
	return roots, explain(err, "list the roots of %s", repo)
}
