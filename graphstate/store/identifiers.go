package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"stategraph/internal/cloudid"
	"stategraph/internal/mask"
)

// identifier is a [cloudid.Identifier] as it is stored.
type identifier struct {
	key       cloudid.Key
	byName    bool
	attribute string
}

// identifiersOf leaves out what holds a secret, whose hash would confirm a guess. An address stays, or one
// sensitive account number would cut every edge.
func identifiersOf(of resource, attributes map[string]any, secrets mask.Sets) (kept []identifier) {
	managedType := ""
	if of.Mode == "managed" {
		managedType = of.Type
	}
	usable := func(text string) bool { return secrets.Hide(text) == text || cloudid.IsAddress(text) }
	for _, id := range append(cloudid.In(managedType, attributes, usable), cloudid.ForEvents(managedType, attributes, usable)...) {
		kept = append(kept, identifier{id.Key, id.ByName, mask.Storable(id.Attribute)})
	}
	return kept
}

// copyIdentifiers stores those of some objects. DigestOf takes an index of all.
func copyIdentifiers(ctx context.Context, tx pgx.Tx, root RootID, all []facts, digestOf func(i int) []byte) error {
	var (
		next   int
		left   []identifier
		object []byte
		row    []any
	)
	columns := []string{"root_id", "digest", "key", "by_name", "attribute"}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"identifiers"}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		for ; len(left) == 0; next++ {
			if next == len(all) {
				return nil, nil
			}
			left, object = all[next].identifiers, digestOf(next)
		}
		row, left = append(row[:0], int64(root), object, int64(left[0].key), left[0].byName, orNull(left[0].attribute)), left[1:]
		return row, nil
	}))
	return err
}
