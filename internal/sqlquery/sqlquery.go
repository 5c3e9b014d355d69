// Package sqlquery runs a user's own SQL. It never looks at the text: the statement runs on a connection of its
// own, logged in as a role that has no privilege but to read the views, and those show it only the caller's roots.
package sqlquery

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
)

// The limits of one query.
const (
	MaxSQLBytes    = 64 << 10
	maxRows        = 10_000
	maxAnswerBytes = 32 << 20
)

// Runner runs queries. It is safe for concurrent use.
type Runner struct {
	db      *pgxpool.Pool
	timeout time.Duration
	turns   chan struct{}
}

// New returns a runner whose queries may each take that long.
func New(db *pgxpool.Pool, timeout time.Duration) *Runner {
	return &Runner{db: db, timeout: timeout, turns: make(chan struct{}, slots)}
}

// Run runs one SELECT over the views, which hold the given roots.
func (r *Runner) Run(ctx context.Context, sql string, roots []store.RootID) (table api.Table, err error) {
	switch {
	case strings.TrimSpace(sql) == "":
		return table, api.Invalid("the query is empty: try SELECT root, address FROM resources")
	case len(sql) > MaxSQLBytes:
		return table, api.Invalid("the query is longer than %d KiB", MaxSQLBytes>>10)
	case !utf8.ValidString(sql) || strings.ContainsRune(sql, 0):
		return table, api.Invalid("the query is not text: send it as UTF-8, without NUL")
	}
	conn, leave, err := r.enter(ctx, roots)
	if err != nil {
		return table, err
	}
	defer leave()
	// The statement can change the settings of its session, but not this.
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	table, err = fetch(ctx, conn, sql)
	return table, r.explain(ctx, err, sql)
}

// A cursor takes nothing but one query, and the transaction is never committed.
const declare = "DECLARE answer NO SCROLL CURSOR FOR "

func fetch(ctx context.Context, conn *pgx.Conn, sql string) (api.Table, error) {
	conn.PgConn().Frontend().SetMaxBodyLen(maxAnswerBytes)
	if _, err := conn.Exec(ctx, "BEGIN READ ONLY"); err != nil {
		return api.Table{}, err
	}
	if _, err := conn.PgConn().ExecParams(ctx, declare+sql, nil, nil, nil, nil).Close(); err != nil {
		return api.Table{}, err
	}
	result := conn.PgConn().ExecParams(ctx, fmt.Sprintf("FETCH %d FROM answer", maxRows+1), nil, nil, nil, nil)
	return readTable(result, conn.TypeMap())
}

func (r *Runner) explain(ctx context.Context, err error, sql string) error {
	failure, fromDatabase := errors.AsType[*pgconn.PgError](err)
	_, tooLong := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil || fromDatabase && failure.Code == "57014":
		return &api.Problem{Status: http.StatusUnprocessableEntity, Message: fmt.Sprintf("the query was stopped: the limit is %s. Add a condition, such as one on root", r.timeout)}
	case tooLong:
		return api.Invalid("a row of the answer is larger than %d MiB: select less", maxAnswerBytes>>20)
	case !fromDatabase:
		return err
	}
	message := fmt.Sprintf("%.1000s", failure.Message) // it may quote a value of any size
	if at := int(failure.Position) - len(declare); at > 0 && at <= utf8.RuneCountInString(sql) {
		message += fmt.Sprintf(", on line %d", 1+strings.Count(string([]rune(sql)[:at-1]), "\n"))
	}
	switch {
	case failure.Hint != "":
		message += ". " + failure.Hint
	case strings.HasPrefix(failure.Code, "42") || failure.Code == "25006" || failure.Code == "0A000":
		message += ". A query is one SELECT over the views resources, edges, outputs, changes, runs and locks"
	}
	return api.Invalid("%s", message)
}
