package catalog_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
)

// history has four versions of acme/app, on the first four days of a year, and one of acme/net on the fifth.
func history(t *testing.T) fixture {
	f := newFixture(t)
	db := func(password string) entry {
		return instance("t.db", values{"id": "db", "password": password}).hiding("password")
	}
	web := func(id string, size int) entry { return instance("t.web[0]", values{"id": id, "size": size}) }
	app := f.put("acme/app", db("first secret"), web("w1", 1), instance("t.old", values{"id": "o"}), output("url", "a"))
	f.apply(app, 7, db("second secret"), web("w1", 2), instance("t.brief", values{"id": "b"}), output("url", "a"))
	f.apply(app, 8, db("second secret").with("private", "bmV3"), web("w1", 1), output("url", "b"))
	f.put("acme/app", db("second secret").with("status", "tainted"), web("w2", 1), instance("t.old", values{"id": "o"}), output("url", "b"))
	net := f.put("acme/net", instance("t.web[0]", values{"id": "n"}))
	f.exec(`UPDATE versions SET created_at = '2019-12-31 12:00Z'::timestamptz + interval '24h' * CASE root_id WHEN $1 THEN 5 * version ELSE version END`, net)
	return f
}

func wordDifference(d api.Difference) string {
	return line(d.Action, d.Address, strings.Join(d.Changed, ","))
}

func wordChange(c api.Change) string {
	return line(c.Root, c.Version.Version, wordDifference(c.Difference))
}

func TestChanges(t *testing.T) {
	f := history(t)
	type filter = catalog.ChangeFilter
	var (
		net    = "acme/net 1 create t.web[0]\n"
		fourth = "acme/app 4 update t.db (tainted)\nacme/app 4 create t.old\nacme/app 4 replace t.web[0] id\n"
		third  = "acme/app 3 update output.url value\nacme/app 3 delete t.brief\nacme/app 3 update t.web[0] size\n"
		second = "acme/app 2 create t.brief\nacme/app 2 update t.db password\nacme/app 2 delete t.old\nacme/app 2 update t.web[0] size\n"
		first  = "acme/app 1 create output.url\nacme/app 1 create t.db\nacme/app 1 create t.old\nacme/app 1 create t.web[0]\n"
	)
	for _, tc := range []struct {
		name   string
		filter filter
		want   string
	}{
		{"all", filter{}, net + fourth + third + second + first},
		{"root", filter{Roots: list("acme/net")}, net},
		{"since", filter{Since: "2020-01-04"}, net + fourth},
		{"between two times, both included", filter{Since: "2020-01-02T12:00", Until: "2020-01-03T13:00:00+01:00"}, third + second},
		{"the last hour", filter{Since: "1h"}, ""},
		{"who merged", filter{Actor: "ADA"}, third + second},
		{"who proposed", filter{Actor: "grace"}, third + second},
		{"token", filter{Actor: "ci"}, net + fourth + first},
		{"awkward actor", filter{Actor: awkward}, ""},
		{"one resource, which came back", filter{Address: "t.old"}, "acme/app 4 create t.old\nacme/app 2 delete t.old\nacme/app 1 create t.old\n"},
		{"one instance, in every root", filter{Address: "t.web[0]", Since: "2020-01-04"}, net + "acme/app 4 replace t.web[0] id\n"},
		{"one output", filter{Address: "output.url"}, "acme/app 3 update output.url value\nacme/app 1 create output.url\n"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			equal(t, "changes", strings.Join(append(each(changes(tc.filter).ask(f.in(t)), wordChange), ""), "\n"), tc.want)
		})
	}
}

func TestAChangeSaysWhereItCameFrom(t *testing.T) {
	f, day := history(t), "2020-01-02T12:00"
	equal(t, "changes", changes(catalog.ChangeFilter{Address: "t.web", Since: day, Until: day}).ask(f), []api.Change{{
		Version: api.Version{
			Root: "acme/app", Version: 2, At: time.Date(2020, 1, 2, 12, 0, 0, 0, time.UTC),
			Source: "run", Commit: "c0ffee", Pull: new(int64(7)), Actor: "ada", Run: new(int64(1)),
		},
		Author: "Grace",
		Difference: api.Difference{
			Address: "t.web[0]", Type: "t", Action: "update", Changed: list("size"),
			Before: json.RawMessage(`{"id": "w1", "size": 1}`), After: json.RawMessage(`{"id": "w1", "size": 2}`),
		},
	}})
	equal(t, "versions", each(versions("acme/app").ask(f), func(v api.Version) string { return line(v.Version, v.Source, v.Actor) }),
		list("4 import token:ci", "3 run ada", "2 run ada", "1 import token:ci"))
}

func TestARootAsOfAMoment(t *testing.T) {
	f := history(t)
	for _, tc := range []struct{ at, ids, url string }{
		{"2019-06-01", "", ""},
		{"1", "db o w1", `"a"`},
		{"v2", "b db w1", `"a"`},
		{"2020-01-03T11:59:59Z", "b db w1", `"a"`},
		{"2020-01-03T12:00:00Z", "db w1", `"b"`},
		{"1h", "db o w2", `"b"`},
		{"now", "db o w2", `"b"`},
	} {
		t.Run(tc.at, func(t *testing.T) {
			found := resources(catalog.Filter{Roots: list("acme/app"), At: tc.at}).ask(f.in(t))
			equal(t, "ids", each(found, func(r api.Resource) string { return r.ID }), strings.Fields(tc.ids))
			equal(t, "outputs", each(outputs(tc.at, "acme/app").ask(f.in(t)), func(o api.Output) string { return string(o.Value) }), strings.Fields(tc.url))
		})
	}
}

func TestDiff(t *testing.T) {
	f := history(t)
	for _, tc := range []struct {
		name, from, to string
		want           []string
	}{
		{"forwards", "1", "2", list("create t.brief", "update t.db password", "delete t.old", "update t.web[0] size")},
		{"backwards", "2", "1", list("delete t.brief", "update t.db password", "create t.old", "update t.web[0] size")},
		{"a value changed back, and an object came and went", "1", "3", list("update output.url value", "update t.db password", "delete t.old")},
		{"a masked value stayed", "2", "3", list("update output.url value", "delete t.brief", "update t.web[0] size")},
		{"an object went and came back", "2020-01-02", "", list("update output.url value", "update t.db (tainted),password", "replace t.web[0] id")},
		{"from nothing", "0", "3", list("create output.url", "create t.db", "create t.web[0]")},
		{"with itself", "2", "2", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			equal(t, "differences", each(diff("acme/app", tc.from, tc.to).ask(f.in(t)), wordDifference), tc.want)
		})
	}
	backwards := diff("acme/app", "2", "1").ask(f)
	equal(t, "before and after", each(backwards, func(d api.Difference) string { return line(string(d.Before), "->", string(d.After)) }), list(
		`{"id": "b"} ->`, `{"id": "db", "password": "(sensitive value)"} -> {"id": "db", "password": "(sensitive value)"}`,
		`-> {"id": "o"}`, `{"id": "w1", "size": 2} -> {"id": "w1", "size": 1}`))
}

func TestTheCursorOfADiffKeepsItsVersions(t *testing.T) {
	f, untilNow := history(t), diff("acme/app", "3", "")
	whole := untilNow.ask(f)
	first, err := untilNow.page(f, api.Paging{Limit: 1})
	check(t, err)
	f.put("acme/app", instance("t.zzz", values{}))
	rest, err := untilNow.page(f, api.Paging{Limit: 100, Cursor: first.Next})
	check(t, err)
	equal(t, "the rest", rest.Items, whole[1:])
}

func TestHistoryPastItsRetention(t *testing.T) {
	f := history(t)
	recent := changes(catalog.ChangeFilter{Roots: list("acme/app"), Since: "2020-01-04"}).ask(f)
	check(t, store.Forget(t.Context(), f.db, time.Date(2020, 1, 4, 0, 0, 0, 0, time.UTC)))
	equal(t, "changes", changes(catalog.ChangeFilter{Roots: list("acme/app")}).ask(f), recent)
	equal(t, "versions", each(versions("acme/app").ask(f), func(v api.Version) string { return line(v.Version) }), list("4", "3"))
	for _, moment := range list("2", "2020-01-03", "5", "-1") {
		wantProblem(t, diff("acme/app", moment, "").refusal(f, ""), http.StatusNotFound, "it has 3 to 4")
	}
}
