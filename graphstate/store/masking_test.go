package store_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/cloudid"
	"stategraph/internal/mask"
)

// holding takes the attributes of t.a, t.b and so on. It marks those named s as sensitive.
func holding(attributes ...string) graphstate.State {
	state := stateOf("")
	for i, each := range attributes {
		o := stateOf(string(rune('a' + i))).Objects[0]
		o.Body = []byte(`{"attributes":` + each + `,"sensitive_attributes":[[{"type":"get_attr","value":"s"}]]}`)
		state.Objects = append(state.Objects, o)
	}
	return state
}

func withOutput(state graphstate.State, name, body string) graphstate.State {
	id := graphstate.ObjectID{Kind: graphstate.Output, Address: "output." + name}
	state.Objects = append([]graphstate.Object{{ObjectID: id, Node: graphstate.Node(id.Address), Body: []byte(body)}}, state.Objects...)
	return state
}

// beside imports another root into the same database, through another server.
func (f fixture) beside(dir string, state graphstate.State) fixture {
	f.t.Helper()
	name := infra
	name.Dir, f.store = dir, open(f.t, f.db)
	root, err := f.store.Import(f.t.Context(), f.db, name, state, store.ImportOptions{})
	check(f.t, err)
	f.root = root.ID
	return f
}

func (f fixture) texts(query string, args ...any) []string {
	f.t.Helper()
	rows, _ := f.db.Query(f.t.Context(), query, args...)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	check(f.t, err)
	return texts
}

// wantShown takes the masked copies of all rows, by version and address, with a star for the mask.
func (f fixture) wantShown(want ...string) {
	f.t.Helper()
	equal(f.t, "masked copies", f.texts(`
		SELECT replace(replace(attributes::text, $2, '*'), ' ', '') FROM objects WHERE root_id = $1 ORDER BY since, address`, f.root, mask.Text), want)
}

func (f fixture) remask() {
	f.t.Helper()
	check(f.t, f.store.Remask(f.t.Context(), f.db))
}

// untilBlocking returns once someone waits for a lock of tx.
func untilBlocking(ctx context.Context, tx pgx.Tx) (err error) {
	for waiting := false; err == nil && !waiting; {
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&waiting)
	}
	return err
}

// interrupted calls a function once, just before the first statement that has some text in it.
type interrupted struct {
	store.DB
	at string
	by func()
}

func (db *interrupted) before(sql string) {
	if by := db.by; by != nil && strings.Contains(sql, db.at) {
		db.by = nil
		by()
	}
}

func (db *interrupted) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	db.before(sql)
	return db.DB.Query(ctx, sql, args...)
}

func (db *interrupted) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	db.before(sql)
	return db.DB.QueryRow(ctx, sql, args...)
}

func TestARotatedPasswordStaysMasked(t *testing.T) {
	f := newRoot(t)
	f.replace(holding(`{"url":"u:old-pass@db"}`, `{"s":"old-pass"}`))
	f.store = open(t, f.db) // a restart
	f.replace(holding(`{"url":"old-pass,new-pass"}`, `{"s":"new-pass"}`))
	f.wantShown(`{"url":"u:*@db"}`, `{"s":"*"}`, `{"url":"*,*"}`, `{"s":"*"}`)
	equal(t, "changed", f.texts(`SELECT coalesce(changed::text, 'new') FROM objects ORDER BY since, address`), []string{"new", "new", "{url}", "{s}"})

	find, err := f.store.SecretsIn(t.Context(), f.db, f.root)
	check(t, err)
	equal(t, "a log", find("not old-pass"), []string{"old-pass"})
}

func TestASecretLearntLaterIsMaskedInHistory(t *testing.T) {
	f := newRoot(t)
	f.replace(holding(`{"v":"1:my-pass-word"}`, `{"s":"pass"}`))
	f.replace(holding(`{"v":"2:my-pass-word"}`, `{"s":"my-pass-word"}`))
	f.wantShown(`{"v":"1:my-*-word"}`, `{"s":"*"}`, `{"v":"2:*"}`, `{"s":"*"}`)
	f.remask()
	f.wantShown(`{"v":"1:*"}`, `{"s":"*"}`, `{"v":"2:*"}`, `{"s":"*"}`)
}

func TestSecretsOfAnotherRoot(t *testing.T) {
	copies := holding(`{"v":["sixteen-bytes-16","fifteen-bytes15","output-8"]}`)
	earlier := newRoot(t)
	earlier.replace(copies)
	owner := earlier.beside("owner", withOutput(holding(`{"s":["sixteen-bytes-16","fifteen-bytes15"]}`), "o", `{"value":"output-8","sensitive":true}`))
	owner.wantShown(`{"value":"*"}`, `{"s":"*"}`)

	const want = `{"v":["*","fifteen-bytes15","*"]}`
	earlier.beside("later", copies).wantShown(want)
	earlier.remask()
	earlier.wantShown(want)
}

func TestLearnFromAPlan(t *testing.T) {
	ctx, f := t.Context(), newRoot(t)
	f.replace(holding(`{"k":"past-one"}`, `{"v":"past-one,current"}`))
	state := holding(`{"k":"current","n":7}`, `{"v":"past-one,current"}`)
	f.replace(state)
	marks := map[string]json.RawMessage{"t.a": []byte(`{"k":true,"n":true}`)}
	check(t, open(t, f.db).Learn(ctx, f.db, f.root, state, marks))
	f.remask()
	f.wantShown(`{"k":"*"}`, `{"v":"*,*"}`, `{"k":"*","n":"*"}`)

	learnt := f.texts(`SELECT id::text FROM secrets`)
	check(t, f.store.Learn(ctx, f.db, f.root, state, marks))
	equal(t, "secrets after learning again", f.texts(`SELECT id::text FROM secrets`), learnt)

	f.replace(holding(`{"k":"unplanned","n":8}`, `{"v":"unplanned"}`))
	f.wantShown(`{"k":"*"}`, `{"v":"*,*"}`, `{"k":"*","n":"*"}`, `{"k":"*","n":"*"}`, `{"v":"*"}`)
}

func TestLearnFromOutputsThatWereRead(t *testing.T) {
	f := newRoot(t)
	check(t, f.store.Learn(t.Context(), f.db, f.root, withOutput(stateOf(""), "o", `{"value":"pin5","sensitive":true}`), nil))
	f.replace(holding(`{"v":"pin5"}`))
	f.wantShown(`{"v":"*"}`)
}

func TestASecretThatWasRolledBackIsStoredAgain(t *testing.T) {
	ctx, f := t.Context(), newRoot(t)
	undo := errors.New("undo")
	wantError(t, pgx.BeginFunc(ctx, f.db, func(tx pgx.Tx) error {
		_, err := f.store.Import(ctx, tx, infra, holding(`{"s":"hunter2"}`), store.ImportOptions{})
		check(t, err)
		find, err := f.store.SecretsIn(ctx, tx, f.root)
		check(t, err)
		equal(t, "within the transaction", find("hunter2"), []string{"hunter2"})
		return undo
	}), undo)
	f.replace(holding(`{"s":"hunter2"}`))
	f.store = open(t, f.db)
	f.replace(holding(`{"v":"hunter2"}`))
	f.wantShown(`{"s":"*"}`, `{"v":"*"}`)
}

func TestRemaskWaitsForAWriterThatDidNotKnowTheSecret(t *testing.T) {
	ctx, f := t.Context(), rootWith(t, "a=1")
	var remasking errgroup.Group
	check(t, pgx.BeginFunc(ctx, f.db, func(tx pgx.Tx) error {
		_, err := f.store.Import(ctx, tx, infra, holding(`{"v":"sixteen-bytes-16"}`), store.ImportOptions{Replace: true})
		check(t, err)
		owner := f.beside("owner", holding(`{"s":"sixteen-bytes-16"}`))
		remasking.Go(func() error { return owner.store.Remask(ctx, f.db) })
		return untilBlocking(ctx, tx)
	}))
	check(t, remasking.Wait())
	f.wantShown(`{}`, `{"v":"*"}`)
}

func TestRemaskUnmasksNothingThatAWriterKnew(t *testing.T) {
	for _, at := range []string{"FOR SHARE", "FROM objects"} {
		f := rootWith(t, "a=1")
		f.replace(holding(`{"s":"first"}`))
		db := &interrupted{f.db, at, func() { f.replace(holding(`{"s":"first"}`, `{"v":"first,second"}`, `{"s":"second"}`)) }}
		check(t, open(t, f.db).Remask(t.Context(), db))
		f.wantShown(`{}`, `{"s":"*"}`, `{"v":"*,*"}`, `{"s":"*"}`)
	}
}

func TestIdentifiersAreOfCurrentObjectsAndNoSecrets(t *testing.T) {
	const role = "arn:aws:iam::123456789012:role/ci"
	f := newRoot(t)
	wantFound := func(want ...string) {
		t.Helper()
		var found []string
		for _, id := range []string{"vpc-01", "vpc-02", "hunter2", role} {
			found = append(found, f.texts(`SELECT $2 FROM identifiers WHERE key = $1`, cloudid.Of(id), id)...)
		}
		equal(t, "identifiers", found, want)
	}
	f.replace(holding(`{"id":"hunter2","vpc":"vpc-01"}`))
	wantFound("vpc-01", "hunter2")
	copies := `{"id":"hunter2","vpc":"vpc-02","role":"` + role + `"}`
	f.replace(holding(copies))
	f.replace(holding(copies, `{"s":["hunter2","123456789012"],"id":"hunter2"}`))
	f.remask()
	wantFound("vpc-02", role)
	f.replace(holding())
	wantFound()
}

func TestWhateverAStateHoldsIsCommitted(t *testing.T) {
	ctx, f := t.Context(), newRoot(t)
	lease := f.lock(1, whole)
	deep := func(depth int) string { return strings.Repeat("[", depth) + `"x"` + strings.Repeat("]", depth) }
	for name, value := range map[string]string{
		"NUL":             `{"\u0000":"a\u0000bcdef","id":"\u0000"}`,
		"lone surrogates": `{"\udc00":"\ud800 \ud800"}`,
		"not UTF-8":       "\"abc\xff\xc0\"",
		"numbers":         `[1e999999,-1E-999999,1e999,0e-99,` + strings.Repeat("9", 140_000) + `,0.` + strings.Repeat("1", 20_000) + `]`,
		"deep":            deep(900),
		"long":            `"` + strings.Repeat("ab", 1<<16) + `"`,
		"a text":          `"text"`,
		"null":            `null`,
	} {
		state := holding(value, fmt.Sprintf(`{"v":%s,"\u0000":"vpc-01"}`, value))
		for _, state := range []graphstate.State{state, withOutput(holding(`{"s":`+value+`}`, `{"id":`+value+`}`), "o", `{"value":`+value+`}`)} {
			if _, err := f.store.Commit(ctx, f.db, lease, state, store.Origin{Actor: "a\x00"}); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			equal(t, name, f.export().Objects, state.Objects)
		}
	}
	f.remask()
}

func TestAHugeObjectIsKeptButNotShown(t *testing.T) {
	f, state := newRoot(t), holding(`{"v":"`+strings.Repeat("x", 16<<20)+`"}`)
	f.replace(state)
	f.wantShown(`{"attributes":"(toolargetoshow)"}`)
	equal(t, "whether it is as it was", f.export().Objects[0].Equal(state.Objects[0]), true)
}
