package catalog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/access"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
	"stategraph/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type values = map[string]any

// entry is an instance of a state, or an output.
type entry struct {
	address string
	body    values
}

func instance(address string, attributes values, dependencies ...string) entry {
	return entry{address, values{"attributes": attributes, "dependencies": append([]string{}, dependencies...)}}
}

func output(name string, value any) entry {
	return entry{"output." + name, values{"value": value, "type": "string"}}
}

func remoteState(address, root string) entry {
	config := values{"value": values{"address": "https://stategraph.test/state/" + root}, "type": []any{"object", values{"address": "string"}}}
	return instance(address, values{"backend": "http", "config": config})
}

func (e entry) with(field string, value any) entry {
	e.body = maps.Clone(e.body)
	e.body[field] = value
	return e
}

func (e entry) hiding(attribute string) entry {
	return e.with("sensitive_attributes", [][]values{{{"type": "get_attr", "value": attribute}}})
}

func stateOf(t reporter, entries ...entry) graphstate.State {
	t.Helper()
	outputs, resources := values{}, map[string]values{}
	for _, e := range entries {
		if name, isOutput := strings.CutPrefix(e.address, "output."); isOutput {
			outputs[name] = e.body
			continue
		}
		address, err := graphstate.ParseAddress(e.address)
		check(t, err)
		module, kind, last, mode := address[:len(address)-2], address[len(address)-2].Name, address[len(address)-1], "managed"
		if len(module)%2 == 1 {
			module, mode = module[:len(module)-1], "data"
		}
		if last.Key != "" {
			e = e.with("index_key", json.RawMessage(last.Key[1:len(last.Key)-1]))
		}
		name := strings.TrimSuffix(e.address, last.Key)
		provider, _, _ := strings.Cut(kind, "_")
		earlier, _ := resources[name]["instances"].([]values)
		resources[name] = values{
			"module": module.String(), "mode": mode, "type": kind, "name": last.Name,
			"provider": fmt.Sprintf(`provider["registry.terraform.io/hashicorp/%s"]`, provider), "instances": append(earlier, e.body),
		}
	}
	file, err := json.Marshal(values{
		"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "ours",
		"outputs": outputs, "resources": slices.AppendSeq([]values{}, maps.Values(resources)),
	})
	check(t, err)
	state, err := graphstate.Split(file)
	check(t, err)
	return state
}

// fixture is a database of its own. Its methods fail the test on any error.
type fixture struct {
	t     reporter
	db    *pgxpool.Pool
	store *store.Store
	globs access.Globs // the caller's
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	db := pgtest.Pool(t)
	opened, err := store.Open(t.Context(), db, func() ([]store.Key, error) { return []store.Key{{1}}, nil })
	check(t, err)
	return fixture{t, db, opened, access.Globs{"*"}}
}

func (f fixture) in(t reporter) fixture {
	f.t = t
	return f
}

func (f fixture) as(globs ...string) fixture {
	f.globs = globs
	return f
}

// put imports a root's next version.
func (f fixture) put(name string, entries ...entry) store.RootID {
	f.t.Helper()
	parsed, err := graphstate.ParseRoot(name)
	check(f.t, err)
	root, err := f.store.Import(f.t.Context(), f.db, parsed, stateOf(f.t, entries...), store.ImportOptions{Replace: true, Actor: access.TokenActor + "ci"})
	check(f.t, err)
	return root.ID
}

// run adds a finished apply of a pull request by grace, which ada merged.
func (f fixture) run(root store.RootID, pull int, status string) (id store.Holder) {
	f.t.Helper()
	check(f.t, f.db.QueryRow(f.t.Context(), `
		WITH repo AS (
			INSERT INTO repos (forge, forge_id, name, installation) VALUES ('github', $2, 'acme/infra', 1) RETURNING id
		), pull AS (
			INSERT INTO pulls (repo_id, number, state, author, fork, base_branch, into_default, head, head_ref, head_since, survey)
			SELECT id, $2, 'merged', 'Grace', false, 'main', true, 'c0ffee', 'topic', now(), 'done' FROM repo RETURNING id
		)
		INSERT INTO runs (pull_id, root_id, head, applies, status, actor, request, reviewed_by)
		SELECT id, $1, 'c0ffee', true, $3, 'ada', '{}', now() FROM pull RETURNING id`, root, pull, status).Scan(&id))
	return id
}

// apply commits a root's next version, as the run of a pull request.
func (f fixture) apply(root store.RootID, pull int, entries ...entry) {
	f.t.Helper()
	ctx, run := f.t.Context(), f.run(root, pull, "applied")
	grant, err := store.Acquire(ctx, f.db, root, run, graphstate.Scope{Whole: true})
	check(f.t, err)
	_, err = f.store.Commit(ctx, f.db, *grant.Lease, stateOf(f.t, entries...), store.Origin{Commit: "c0ffee", Pull: pull, Actor: "ada"})
	check(f.t, err)
	_, err = store.Release(ctx, f.db, root, run)
	check(f.t, err)
}

func (f fixture) exec(sql string, args ...any) {
	f.t.Helper()
	_, err := f.db.Exec(f.t.Context(), sql, args...)
	check(f.t, err)
}

// question is one of the catalog's lists.
type question[T any] func(context.Context, *catalog.Catalog, api.Paging) (api.Page[T], error)

func (q question[T]) page(f fixture, paging api.Paging) (page api.Page[T], err error) {
	ctx := f.t.Context()
	err = pgx.BeginTxFunc(ctx, f.db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		visible, err := catalog.Open(ctx, tx, access.Caller{Role: access.Reader, Roots: f.globs})
		if err == nil {
			page, err = q(ctx, visible, paging)
		}
		return err
	})
	return page, err
}

func (q question[T]) unpaged(f fixture) []T {
	f.t.Helper()
	whole, err := q.page(f, api.Paging{Limit: api.MaxLimit})
	check(f.t, err)
	return whole.Items
}

// ask also checks that small pages add up to the same list.
func (q question[T]) ask(f fixture) []T {
	f.t.Helper()
	whole := q.unpaged(f)
	for _, limit := range []int{1, 2} {
		var pieced []T
		for paging := (api.Paging{Limit: limit}); len(pieced) <= len(whole); {
			page, err := q.page(f, paging)
			check(f.t, err)
			equal(f.t, "the size of a page", len(page.Items), min(limit, len(whole)-len(pieced)))
			if pieced, paging.Cursor = append(pieced, page.Items...), page.Next; page.Next == "" {
				break
			}
		}
		equal(f.t, fmt.Sprint("pages of ", limit), pieced, whole)
	}
	return whole
}

// refusal returns the error of a question, with a cursor if one is given.
func (q question[T]) refusal(f fixture, cursor string) error {
	_, err := q.page(f, api.Paging{Limit: 1, Cursor: cursor})
	return err
}

type refuser interface{ refusal(fixture, string) error }

func resources(filter catalog.Filter) question[api.Resource] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Resource], error) {
		return c.Resources(ctx, filter, p)
	}
}

func outputs(at string, patterns ...string) question[api.Output] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Output], error) {
		return c.Outputs(ctx, patterns, at, p)
	}
}

func roots(patterns ...string) question[api.Root] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Root], error) {
		return c.Roots(ctx, patterns, p)
	}
}

func changes(filter catalog.ChangeFilter) question[api.Change] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Change], error) {
		return c.Changes(ctx, filter, p)
	}
}

func versions(root ...string) question[api.Version] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Version], error) {
		return c.Versions(ctx, root, p)
	}
}

func diff(root, from, to string) question[api.Difference] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Difference], error) {
		return c.Diff(ctx, []string{root}, from, to, p)
	}
}

func runs(status string, patterns ...string) question[api.Run] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Run], error) {
		return c.Runs(ctx, patterns, status, p)
	}
}

func locks(patterns ...string) question[api.Lock] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Lock], error) {
		return c.Locks(ctx, patterns, p)
	}
}

func audit(filter catalog.AuditFilter) question[api.AuditEntry] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.AuditEntry], error) {
		return c.Audit(ctx, filter, p)
	}
}

func relatives(direction catalog.Direction, subject catalog.Subject, onlyDirect bool) question[api.Relative] {
	return func(ctx context.Context, c *catalog.Catalog, p api.Paging) (api.Page[api.Relative], error) {
		return c.Relatives(ctx, subject, direction, onlyDirect, p)
	}
}

func at(root, address string) catalog.Subject {
	return catalog.Subject{Roots: []string{root}, Address: address}
}

func list(items ...string) []string { return items }

func each[T any](items []T, word func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

// line joins what is not empty.
func line(words ...any) string { return strings.Join(strings.Fields(fmt.Sprintln(words...)), " ") }

// reporter is a *testing.T or a *rapid.T.
type reporter interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
}

func check(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t reporter, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantProblem(t reporter, err error, status int, text string) {
	t.Helper()
	if problem, is := errors.AsType[*api.Problem](err); !is || problem.Status != status || !strings.Contains(problem.Message, text) {
		t.Fatalf("got %#v, want a problem with status %d and %q", err, status, text)
	}
}
