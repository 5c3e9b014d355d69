package catalog

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/api"
)

// statement is SQL whose conditions depend on the question. Values only ever go into args.
type statement struct {
	conditions []string
	args       pgx.NamedArgs
}

func newStatement(roots []store.RootID, paging api.Paging) *statement {
	return &statement{conditions: []string{"true"}, args: pgx.NamedArgs{"roots": roots, "limit": paging.Limit + 1}}
}

// where adds a condition, in which each ? stands for the next value.
func (s *statement) where(condition string, values ...any) {
	for _, value := range values {
		name := "v" + strconv.Itoa(len(s.args))
		condition, s.args[name] = strings.Replace(condition, "?", "@"+name, 1), value
	}
	s.conditions = append(s.conditions, "("+condition+")")
}

func (s *statement) String() string { return " " + strings.Join(s.conditions, " AND ") + " " }

// under keeps the objects at an address, or inside it.
func (s *statement) under(text string) error {
	if text == "" {
		return nil
	}
	address, err := graphstate.ParseAddress(text)
	if err != nil {
		return api.Invalid("%v", err)
	}
	node, full := string(address.Node()), address.String()
	s.where(`node >= ? AND node < ? AND (node = ? OR starts_with(node, ?))`, node, node+"/", node, node+".")
	if full != node {
		s.where(`address = ? OR starts_with(address, ?) OR starts_with(address, ?)`, full, full+".", full+"[")
	}
	return nil
}

// between keeps the rows whose column at lies between two times, either of which may be "".
func (s *statement) between(since, until string) error {
	for _, bound := range [][2]string{{`at >= ?`, since}, {`at <= ?`, until}} {
		if bound[1] != "" {
			at, err := api.ParseTime(bound[1])
			if err != nil {
				return err
			}
			s.where(bound[0], at)
		}
	}
	return nil
}

const characterNotInRepertoire = "22021"

func list[R, T any](ctx context.Context, c *Catalog, sql string, s *statement, paging api.Paging, split func(R) (T, []any)) (api.Page[T], error) {
	rows, _ := c.tx.Query(ctx, sql, s.args)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByName[R])
	if failure, refused := errors.AsType[*pgconn.PgError](err); refused && failure.Code == characterNotInRepertoire {
		err = api.Invalid("a filter is not text: send it as UTF-8, without NUL")
	}
	return api.Paged(paging, found, split), err
}
