package store_test

import (
	"fmt"
	"strings"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

// keys is the scope that writes those indexes of t.a.
func keys(indexes ...int) graphstate.Scope {
	parts := []graphstate.Part{}
	for _, index := range indexes {
		parts = append(parts, graphstate.Part(fmt.Sprintf("t.a[%d]", index)))
	}
	return graphstate.Scope{Write: nodes("a"), Parts: map[graphstate.Node][]graphstate.Part{"t.a": parts}}
}

func (f fixture) converge(holder store.Holder, scope graphstate.Scope, commit, fingerprint string) {
	f.t.Helper()
	check(f.t, store.Converge(f.t.Context(), f.db, f.lock(holder, scope), commit, map[graphstate.Node]string{scope.Write[0]: fingerprint}))
	f.release(holder)
}

func (f fixture) markPending(holder store.Holder, scope graphstate.Scope) {
	f.t.Helper()
	check(f.t, store.MarkPending(f.t.Context(), f.db, f.lock(holder, scope), scope.Write))
	f.release(holder)
}

func (f fixture) wantRecord(scope graphstate.Scope, commits string, want store.Record) {
	f.t.Helper()
	if commits != "" {
		want.Commits = strings.Fields(commits)
	}
	equal(f.t, fmt.Sprint("record of ", scope.PartsOf(scope.Write[0])), f.recordsOf(scope)[scope.Write[0]], want)
}

func TestRunsOnOtherKeysGoAtOnce(t *testing.T) {
	f := rootWith(t, "a[0]=1<x a[1]=1<y a[2]=1 a[10]=1")
	first, second := f.lock(1, keys(3, 0)), f.lock(2, keys(1))
	f.lock(3, keys())
	wantHolders(t, "blockers of a shared key", f.acquire(4, keys(2, 3)).Blockers, 1)
	wantHolders(t, "blockers of the node", f.acquire(5, scope("", "a")).Blockers, 1, 2, 4)

	f.commit(first, "a[0]=2<x a[2]=stray", "c1")
	wantObjects(t, f.export(), "a[0]=2<x a[10]=1 a[1]=1<y a[2]=1")
	f.commit(second, "", "c2")
	wantObjects(t, f.export(), "a[0]=2<x a[10]=1 a[2]=1")
	f.commit(first, "a[0]=2 a[1]=1<y a[3]=1<z", "c1")
	wantObjects(t, f.export(), "a[0]=2 a[10]=1 a[2]=1 a[3]=1<z")
	equal(t, "changed by a run with no instance", f.commit(f.lock(3, keys()), "a[0]=3", "c3"), false)

	f.wantRecord(keys(0), "c1", store.Record{})
	f.wantRecord(keys(2), "", store.Record{})
	f.wantRecord(scope("a", ""), "c1 c2", store.Record{})
}

func TestTheLastKeyTakesItsNodeOutOfTheOutline(t *testing.T) {
	f := rootWith(t, "a[0]=1 b=1")
	f.commit(f.lock(1, keys(0)), "", "c1")
	wantObjects(t, f.export(), "b=1")
}

func TestRunsOnOtherKeysShareACheckResult(t *testing.T) {
	checked := func(status string, entries ...string) graphstate.State {
		state := stateOf("")
		state.Objects = []graphstate.Object{{
			ObjectID: graphstate.ObjectID{Kind: graphstate.CheckResult, Address: "t.a"}, Node: "t.a",
			Body: fmt.Appendf(nil, `{"config_addr":"t.a","status":%q,"objects":[%s]}`, status, strings.Join(entries, ",")),
		}}
		return state
	}
	const passed, failed = `{"object_addr":"t.a[0]","status":"pass"}`, `{"object_addr":"t.a[1]","status":"fail"}`
	f := newRoot(t)
	first, second := f.lock(1, keys(0)), f.lock(2, keys(1))
	_, err := f.store.Commit(t.Context(), f.db, second, checked("fail", failed), store.Origin{})
	check(t, err)
	_, err = f.store.Commit(t.Context(), f.db, first, checked("pass", passed), store.Origin{})
	check(t, err)
	equal(t, "objects", f.export().Objects, checked("fail", passed, failed).Objects)
}

func TestAPartMustBeCanonical(t *testing.T) {
	f := newRoot(t)
	for part, want := range map[graphstate.Part]string{"t.a[01]": "canonical", "t.b[1]": "not a part of t.a", "t.a[": "not an address"} {
		wrong := keys()
		wrong.Parts["t.a"] = []graphstate.Part{part}
		_, err := store.Acquire(t.Context(), f.db, f.root, 1, wrong)
		wantMessage(t, err, want)
	}
}

func TestTheBooksGoByPart(t *testing.T) {
	f, node := rootWith(t, "a[0]=1 a[1]=1 a[2]=1"), scope("a", "")
	f.converge(1, node, "c1", "f1")
	f.markPending(2, keys(0, 1))
	f.markPending(3, keys(1, 2))
	f.wantRecord(keys(1), "c1", store.Record{Fingerprint: "f1", PendingBy: 2})
	f.wantRecord(keys(2), "c1", store.Record{Fingerprint: "f1", PendingBy: 3})
	f.wantRecord(keys(3), "c1", store.Record{Fingerprint: "f1"})
	f.wantRecord(keys(), "", store.Record{})
	f.wantRecord(node, "c1", store.Record{Fingerprint: "f1", PendingBy: 2})

	f.converge(4, keys(0, 1), "c2", "f2")
	f.converge(5, keys(3), "c3", "f3")
	f.wantPending(3)
	f.wantRecord(keys(0, 1), "c1 c2", store.Record{Fingerprint: "f2"})
	f.wantRecord(keys(0, 3), "c1 c2 c3", store.Record{Fingerprint: "f1"})
	f.wantRecord(keys(0, 4), "c1 c2", store.Record{Fingerprint: "f1"})

	f.markPending(6, node)
	f.converge(7, keys(0), "c4", "f4")
	f.wantRecord(keys(0), "c1 c4", store.Record{Fingerprint: "f4", PendingBy: 6})

	f.converge(8, node, "c5", "f5")
	f.wantPending()
	f.wantRecord(keys(0), "c5", store.Record{Fingerprint: "f5"})
	f.wantRecord(node, "c5", store.Record{Fingerprint: "f5"})
}

func TestConvergingClearsOnlyTheMarksThatItCovers(t *testing.T) {
	part := func(part graphstate.Part) graphstate.Scope {
		return graphstate.Scope{Write: []graphstate.Node{"module.m.t.a"}, Parts: map[graphstate.Node][]graphstate.Part{"module.m.t.a": {part}}}
	}
	f, long := newRoot(t), graphstate.Part(graphstate.StringKey(noise(5000)))
	f.markPending(1, part("module.m[0].t.a"+long))
	f.markPending(2, part("module.m.t.a[0]"))
	f.markPending(3, part("module.m[1].t.a"))
	f.converge(4, part("module.m[0].t.a"), "c1", "f1")
	f.wantPending(2, 3)
	f.wantRecord(part("module.m[0].t.a"), "c1", store.Record{Fingerprint: "f1", PendingBy: 2})
}

func TestQuarantineGoesByPart(t *testing.T) {
	f, node := rootWith(t, "a[0]=1 a[1]=1 a[2]=1"), scope("a", "")
	lease := f.lock(7, keys(0, 1))
	check(t, store.MarkPending(t.Context(), f.db, lease, nodes("a")))
	f.commit(lease, "a[0]=2 a[1]=1", "c1")
	marked, _ := f.quarantine(7)
	equal(t, "nodes", marked, nodes("a"))
	f.wantRecord(keys(2), "", store.Record{})
	f.wantRecord(node, "c1", store.Record{PendingBy: 7, QuarantinedBy: 7})

	f.converge(2, node, "c2", "f2")
	f.wantRecord(keys(1), "c2", store.Record{Fingerprint: "f2", QuarantinedBy: 7})
	equal(t, "lifted", f.unquarantine(7), 1)
	f.wantRecord(node, "c2", store.Record{Fingerprint: "f2"})
}
