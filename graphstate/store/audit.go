package store

import (
	"context"

	"stategraph/internal/mask"
)

// Entry is one line of the audit log.
type Entry struct {
	Actor, Action string
	Root          string // its name, or empty
	Detail        string
}

// Audit adds to the audit log. Every new version of a state is in it without this.
func Audit(ctx context.Context, db DB, entry Entry) error {
	_, err := db.Exec(ctx, `INSERT INTO audit (actor, action, root, detail) VALUES ($1, $2, $3, left($4, 2000))`,
		mask.Storable(entry.Actor), entry.Action, mask.Storable(entry.Root), mask.Storable(entry.Detail))
	return explain(err, "write the audit log")
}
