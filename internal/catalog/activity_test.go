package catalog_test

import (
	"context"
	"net/http"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
)

// activity has two runs that queue in acme/app, and one and an engine that queue in acme/net.
func activity(t *testing.T) fixture {
	f := newFixture(t)
	app, net := f.put("acme/app", instance("t.a", values{"id": "i-a"}), output("o", "a")), f.put("acme/net", instance("t.a", values{"id": "i-b"}), output("o", "b"))
	queue := func(root store.RootID, holder store.Holder, scope graphstate.Scope) {
		_, err := store.Acquire(t.Context(), f.db, root, holder, scope)
		check(t, err)
	}
	slice := graphstate.Scope{Write: []graphstate.Node{"t.a"}, Read: []graphstate.Node{"t.b"}}
	queue(app, f.run(app, 7, "applying"), slice)
	queue(app, f.run(app, 8, "waiting"), slice)
	queue(net, 99, graphstate.Scope{Whole: true})
	queue(net, f.run(net, 9, "waiting"), slice)
	f.exec(`INSERT INTO backend_locks VALUES ($1, 99, 'lock', 'token:laptop', 'ada@laptop', 'apply', 1)`, net)
	f.exec(`INSERT INTO audit (at, actor, action, root, detail) VALUES ('2020-01-01Z', 'admin', 'token.create', '', 'laptop')`)
	return f
}

func run(id int64) question[api.Run] {
	return func(ctx context.Context, c *catalog.Catalog, _ api.Paging) (api.Page[api.Run], error) {
		found, err := c.Run(ctx, id)
		return api.Page[api.Run]{Items: []api.Run{found}}, err
	}
}

func TestRuns(t *testing.T) {
	f := activity(t)
	word := func(r api.Run) string { return line(r.ID, r.Root, *r.Pull, r.Kind, r.Status, r.Actor, r.Commit) }
	all := list("3 acme/net 9 apply waiting ada c0ffee", "2 acme/app 8 apply waiting ada c0ffee", "1 acme/app 7 apply applying ada c0ffee")
	equal(t, "all", each(runs("").ask(f), word), all)
	equal(t, "by status", each(runs("waiting").ask(f), word), all[:2])
	equal(t, "by root", each(runs("", "acme/app").ask(f), word), all[1:])
	equal(t, "one", each(run(2).unpaged(f), word), all[1:2])
	wantProblem(t, run(4).refusal(f, ""), http.StatusNotFound, "no run 4")
}

func TestLocks(t *testing.T) {
	f := activity(t)
	word := func(l api.Lock) string {
		return line(l.Root, l.Actor, l.Run != nil, l.Granted, l.Whole, l.Writes, l.Reads)
	}
	all := list("acme/app ada true true false [t.a] [t.b]", "acme/app ada true false false [t.a] [t.b]",
		"acme/net token:laptop false true true [] []", "acme/net ada true false false [t.a] [t.b]")
	equal(t, "all", each(locks().ask(f), word), all)
	equal(t, "by root", each(locks("acme/net").ask(f), word), all[2:])
}

func TestAudit(t *testing.T) {
	f := activity(t)
	type filter = catalog.AuditFilter
	all := list("admin token.create", "token:ci state.write acme/net", "token:ci state.write acme/app")
	for _, tc := range []struct {
		name, caller string
		filter       filter
		want         []string
	}{
		{"all", "*", filter{}, all},
		{"root", "*", filter{Roots: list("*/app")}, all[2:]},
		{"token", "*", filter{Actor: "ci"}, all[1:]},
		{"action", "*", filter{Action: "token.*"}, all[:1]},
		{"since", "*", filter{Since: "2020-01-02"}, all[1:]},
		{"until", "*", filter{Until: "2020-01-02"}, all[:1]},
		{"entries of no root need every root", "acme/*", filter{}, all[1:]},
		{"a filter does not widen", "acme/app", filter{Roots: list("*")}, all[2:]},
	} {
		t.Run(tc.name, func(t *testing.T) {
			found := audit(tc.filter).ask(f.in(t).as(tc.caller))
			equal(t, "entries", each(found, func(e api.AuditEntry) string { return line(e.Actor, e.Action, e.Root) }), tc.want)
		})
	}
}
