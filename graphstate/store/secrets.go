package store

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/internal/mask"
)

// secrets is this server's copy of the table of that name, which only grows.
type secrets struct {
	mu     sync.Mutex
	last   int64
	shared mask.Set
	byRoot map[RootID]*mask.Set
}

func (c *secrets) of(root RootID) *mask.Set {
	if c.byRoot[root] == nil {
		c.byRoot[root] = &mask.Set{}
	}
	return c.byRoot[root]
}

// masks is the secrets to mask in one root: at least all up to some id.
type masks struct {
	own, shared *mask.Set
	through     int64
}

func (m masks) sets() mask.Sets { return mask.Sets{m.own, m.shared} }

func (m masks) has(secret mask.Secret) bool {
	return m.own.Has(secret.Text) && (!secret.Shared || m.shared.Has(secret.Text))
}

type storedSecret struct {
	mask.Secret
	id   int64
	root RootID
}

func (s *Store) readSecrets(ctx context.Context, db DB, condition string, args ...any) ([]storedSecret, error) {
	rows, _ := db.Query(ctx, `SELECT id, root_id, shared, value FROM secrets WHERE `+condition+` ORDER BY id`, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (secret storedSecret, err error) {
		var value []byte
		if err = row.Scan(&secret.id, &secret.root, &secret.Shared, &value); err == nil {
			value, err = s.keys.open(value)
		}
		secret.Text = string(value)
		return secret, err
	})
}

// masksOf reads only the secrets that are new to this server.
func (s *Store) masksOf(ctx context.Context, db DB, root RootID) (masks, error) {
	c := &s.secrets
	c.mu.Lock()
	last := c.last
	c.mu.Unlock()
	added, err := s.readSecrets(ctx, db, `id > $1`, last)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, secret := range added {
		if c.of(secret.root).Add(secret.Text); secret.Shared {
			c.shared.Add(secret.Text)
		}
		c.last = max(c.last, secret.id)
	}
	return masks{c.of(root), &c.shared, c.last}, err
}

// learn stores those of the secrets that are new. It returns all that the root's objects must be masked
// against, and the id up to which that is every secret.
func (s *Store) learn(ctx context.Context, tx pgx.Tx, key sealer, root RootID, found []mask.Secret) (mask.Sets, int64, error) {
	known, err := s.masksOf(ctx, tx, root)
	if found = slices.DeleteFunc(found, known.has); err != nil || len(found) == 0 {
		return known.sets(), known.through, err
	}
	if _, err := tx.Exec(ctx, `LOCK TABLE secrets IN SHARE ROW EXCLUSIVE MODE`); err != nil {
		return nil, 0, err
	}
	if known, err = s.masksOf(ctx, tx, root); err != nil {
		return nil, 0, err
	}
	var (
		fresh  mask.Set // which must not reach the server's copy before tx commits
		added  = map[mask.Secret]bool{}
		shared []bool
		values [][]byte
	)
	for _, secret := range found {
		if !added[secret] {
			fresh.Add(secret.Text)
			added[secret], shared, values = true, append(shared, secret.Shared), append(values, key.seal([]byte(secret.Text)))
		}
	}
	err = tx.QueryRow(ctx, `
		WITH added AS (INSERT INTO secrets (root_id, shared, value) SELECT $1, * FROM unnest($2::boolean[], $3::bytea[]) RETURNING id)
		SELECT max(id) FROM added`, root, shared, values).Scan(&known.through)
	return append(known.sets(), &fresh), known.through, err
}

// Learn takes the values at further sensitive paths of a state's objects for secrets of a root. Marks has, by
// address, the shape of an instance's attributes, with true at those paths. An output counts by its own mark.
func (s *Store) Learn(ctx context.Context, db DB, id RootID, state graphstate.State, marks map[string]json.RawMessage) error {
	var found []mask.Secret
	for _, o := range state.Objects {
		if marks[o.Address] != nil || o.Kind == graphstate.Output {
			found = append(found, mask.Read(resourceOf(o).Type, o.Body, marks[o.Address]).Secrets...)
		}
	}
	if len(found) == 0 {
		return nil
	}
	err := decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
		key, err := s.keys.active(ctx, tx)
		if err == nil {
			_, _, err = s.learn(ctx, tx, key, id, found)
		}
		return err
	})
	return explain(err, "note the secrets of root %d", id)
}

// Hider returns a function that masks, in text, all that is masked in the root's objects.
func (s *Store) Hider(ctx context.Context, db DB, id RootID) (func(text string) string, error) {
	known, err := s.masksOf(ctx, db, id)
	return known.sets().Hide, explain(err, "read the secrets of root %d", id)
}
