package store

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/internal/mask"
)

// secret is a value to mask or, if it has an address, the marks that a plan has put on that instance.
type secret struct {
	mask.Secret
	address string
}

func appendSecrets(found []secret, values []mask.Secret) []secret {
	for _, value := range values {
		found = append(found, secret{Secret: value})
	}
	return found
}

type storedSecret struct {
	secret
	id          int64
	root        RootID
	uncommitted bool
}

func (s *Store) readSecrets(ctx context.Context, db DB, condition string, args ...any) ([]storedSecret, error) {
	rows, _ := db.Query(ctx, `SELECT id, root_id, shared, address, (added_in = pg_current_xact_id_if_assigned()) IS TRUE, value
		FROM secrets WHERE `+condition+` ORDER BY id`, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (stored storedSecret, err error) {
		var value []byte
		if err = row.Scan(&stored.id, &stored.root, &stored.Shared, &stored.address, &stored.uncommitted, &value); err == nil {
			value, err = s.keys.open(value)
		}
		stored.Text = string(value)
		return stored, err
	})
}

// learn stores those of the secrets that are new, and returns all that the root's objects must be masked against.
func (s *Store) learn(ctx context.Context, tx pgx.Tx, root RootID, found []secret) (masks, error) {
	known, err := s.masksOf(ctx, tx, root)
	if found = slices.DeleteFunc(found, known.has); err != nil || len(found) == 0 {
		return known, err
	}
	key, err := s.keys.active(ctx, tx)
	if err != nil {
		return known, err
	}
	var (
		added     = map[secret]bool{}
		shared    []bool
		addresses []string
		values    [][]byte
	)
	for _, secret := range found {
		if !added[secret] {
			added[secret] = true
			shared, addresses, values = append(shared, secret.Shared), append(addresses, secret.address), append(values, key.seal([]byte(secret.Text)))
		}
	}
	// Not in one batch: preparing the insert would take a weaker lock first, and two writers would deadlock.
	if _, err := tx.Exec(ctx, `LOCK TABLE secrets IN SHARE ROW EXCLUSIVE MODE`); err != nil {
		return known, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO secrets (root_id, shared, address, value) SELECT $1, * FROM unnest($2::boolean[], $3::text[], $4::bytea[])`,
		root, shared, addresses, values)
	if err != nil {
		return known, err
	}
	return s.masksOf(ctx, tx, root)
}

// Learn notes further sensitive paths of a state's objects, and takes the values there for secrets of a root. Marks has,
// by address, the shape of an instance's attributes, with true at those paths. An output counts by its own mark.
func (s *Store) Learn(ctx context.Context, db DB, id RootID, state graphstate.State, marks map[string]json.RawMessage) error {
	known, err := s.masksOf(ctx, db, id)
	var found []secret
	for _, o := range state.Objects {
		if o.Kind == graphstate.Output {
			found = appendSecrets(found, mask.Read("", o.Body).Secrets)
		} else if added := marks[o.Address]; added != nil && o.Kind == graphstate.Instance {
			resourceType, earlier := resourceOf(o).Type, known.marksOf(o.Address)
			marked := mask.Read(resourceType, o.Body, append(earlier, added)...)
			if found = appendSecrets(found, marked.Secrets); !reflect.DeepEqual(marked.Attributes, mask.Read(resourceType, o.Body, earlier...).Attributes) {
				found = append(found, secret{mask.Secret{Text: string(added)}, o.Address})
			}
		}
	}
	if found = slices.DeleteFunc(found, known.has); err == nil && len(found) > 0 {
		err = decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
			_, err := s.learn(ctx, tx, id, found)
			return err
		})
	}
	return explain(err, "note the secrets of root %d", id)
}

// SecretsIn returns a function that finds, in text, all that is masked in the root's objects.
func (s *Store) SecretsIn(ctx context.Context, db DB, id RootID) (func(text string) []string, error) {
	known, err := s.masksOf(ctx, db, id)
	return known.sets.Find, explain(err, "read the secrets of root %d", id)
}
