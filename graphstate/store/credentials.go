package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// SaveCredentials stores a forge's credentials, and reports false if it already has some.
func (s *Store) SaveCredentials(ctx context.Context, db DB, forge string, credentials []byte) (saved bool, err error) {
	err = pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		key, err := s.keys.active(ctx, tx)
		if err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `INSERT INTO forge_credentials (forge, credentials) VALUES ($1, $2) ON CONFLICT DO NOTHING`, forge, key.seal(credentials))
		saved = tag.RowsAffected() > 0
		return err
	})
	return saved, explain(err, "store the credentials for %s", forge)
}

// Credentials returns a forge's credentials, or nil if none are stored.
func (s *Store) Credentials(ctx context.Context, db DB, forge string) ([]byte, error) {
	var sealed []byte
	if err := db.QueryRow(ctx, `SELECT credentials FROM forge_credentials WHERE forge = $1`, forge).Scan(&sealed); err != nil {
		return nil, explain(orMissing(err, nil), "read the credentials for %s", forge)
	}
	return s.keys.open(sealed)
}
