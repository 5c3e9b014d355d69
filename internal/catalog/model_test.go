package catalog_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
	"stategraph/internal/sqlquery"
)

// thing is an address in a root.
type thing struct{ root, address string }

func (x thing) node() thing {
	name, _, _ := strings.Cut(x.address, "[")
	return thing{x.root, name}
}

type edge struct {
	from, to thing
	kind     string
}

// world is some states, and every edge between their objects, from the dependent.
type world struct {
	states map[string][]entry
	things []thing
	edges  []edge
}

var worldRoots = list("acme/a", "acme/b", "acme/c")

// drawWorld draws any recorded edges at all: cycles, and indirect ones that are missing, as stale states have.
func drawWorld(t *rapid.T) world {
	const reader = "data.terraform_remote_state.r"
	w, nodes := world{states: map[string][]entry{}}, list("t.a", "t.b", "t.c", "t.d", reader)
	var managed []thing
	for _, root := range worldRoots {
		for _, address := range list("t.a", "t.b[0]", "t.b[1]", "t.c", "t.d") {
			managed = append(managed, thing{root, address})
		}
		w.things = append(w.things, thing{root, reader}, thing{root, "output.o"})
	}
	w.things = append(w.things, managed...)
	idOf := func(x thing) string { return fmt.Sprint("i-", slices.Index(managed, x)) }
	recorded := map[thing][]string{}
	for _, x := range w.things {
		if _, drawn := recorded[x.node()]; !drawn && x.address != "output.o" {
			recorded[x.node()] = rapid.SliceOfNDistinct(rapid.SampledFrom(nodes), 0, 3, rapid.ID).Draw(t, "dependencies")
		}
		for _, other := range w.things {
			if other.root == x.root && slices.Contains(recorded[x.node()], other.node().address) {
				w.edges = append(w.edges, edge{x, other, api.Recorded})
			}
		}
		if x.address == reader {
			read := rapid.SampledFrom(worldRoots).Draw(t, "read")
			w.edges = append(w.edges, edge{x, thing{read, "output.o"}, api.RemoteState})
			w.states[x.root] = append(w.states[x.root], remoteState(reader, read).with("dependencies", recorded[x]))
			continue
		}
		held := ""
		if other := rapid.SampledFrom(managed).Draw(t, "held"); other != x && rapid.Bool().Draw(t, "holds") {
			held, w.edges = idOf(other), append(w.edges, edge{x, other, api.Inferred})
		}
		if x.address == "output.o" {
			w.states[x.root] = append(w.states[x.root], output("o", held))
			continue
		}
		e := instance(x.address, values{"id": idOf(x), "peer": held}, recorded[x.node()]...)
		if w.states[x.root] = append(w.states[x.root], e); x.address == "t.d" {
			w.states[x.root] = append(w.states[x.root], e.with("deposed", "00000001"))
		}
	}
	return w
}

// within returns the edges among some roots, pointing the way that a question goes.
func (w world) within(roots []string, direction catalog.Direction) (edges []edge) {
	for _, e := range w.edges {
		if direction == catalog.Dependents {
			e.from, e.to = e.to, e.from
		}
		if slices.Contains(roots, e.from.root) && slices.Contains(roots, e.to.root) {
			edges = append(edges, e)
		}
	}
	return edges
}

func reachable(edges []edge, subject thing, except string) map[thing]bool {
	reached := map[thing]bool{subject: true}
	for range edges {
		for _, e := range edges {
			if reached[e.from] && e.kind != except {
				reached[e.to] = true
			}
		}
	}
	return reached
}

func isDirect(edges []edge, subject, x thing) bool {
	records := func(from, to thing) bool { return slices.Contains(edges, edge{from, to, api.Recorded}) }
	explained := slices.ContainsFunc(edges, func(e edge) bool {
		return records(subject, e.to) && records(e.to, x) && !records(e.to, subject) && !records(x, e.to)
	})
	return slices.ContainsFunc(edges, func(e edge) bool { return e.from == subject && e.to == x && (e.kind != api.Recorded || !explained) })
}

func (f fixture) checkWalk(edges []edge, direction catalog.Direction, subject thing) {
	reached, certain := reachable(edges, subject, ""), reachable(edges, subject, api.Inferred)
	for _, onlyDirect := range []bool{false, true} {
		var got, want []string
		for x := range reached {
			if direct := isDirect(edges, subject, x); x != subject && (direct || !onlyDirect) {
				want = append(want, line(x, "direct", direct, "inferred", !certain[x]))
			}
		}
		for _, r := range relatives(direction, at(subject.root, subject.address), onlyDirect).unpaged(f) {
			x, via := thing{r.Root, r.Address}, thing{r.ViaRoot, r.Via}
			got = append(got, line(x, "direct", r.Direct, "inferred", r.Inferred))
			if !slices.ContainsFunc(edges, func(e edge) bool {
				return e.to == x && e.kind == r.Edge && (e.from == via || e.from.node() == via) && reached[e.from] && (e.from == subject || !r.Direct)
			}) {
				f.t.Fatalf("%+v does not describe the last edge of a path", r)
			}
		}
		equal(f.t, line("relatives of", subject, "onlyDirect", onlyDirect), slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	}
}

func (f fixture) checkView(edges []edge, roots []store.RootID) {
	want := map[string]bool{}
	for _, e := range edges {
		if e.kind == api.Recorded {
			e.to = e.to.node()
		}
		want[line(e.from.root, e.from.address, e.to.root, e.to.address, e.kind)] = true
	}
	table, err := sqlquery.New(f.db, time.Minute).Run(f.t.Context(), `SELECT concat_ws(' ', root, address, dependency_root, dependency, kind) FROM edges`, roots)
	check(f.t, err)
	got := make([]string, len(table.Rows))
	for i, row := range table.Rows {
		check(f.t, json.Unmarshal(row[0], &got[i]))
	}
	equal(f.t, "the view edges", slices.Sorted(slices.Values(got)), slices.Sorted(maps.Keys(want)))
}

func TestEdgesAgreeWithANaiveModel(t *testing.T) {
	shared := newFixture(t) // so each world is also a change of the one before
	rapid.Check(t, func(t *rapid.T) {
		w, visible := drawWorld(t), worldRoots[:rapid.IntRange(2, 3).Draw(t, "visible roots")]
		f := shared.in(t).as(visible...)
		var ids []store.RootID
		for _, root := range worldRoots {
			ids = append(ids, f.put(root, w.states[root]...))
		}
		f.checkView(w.within(visible, catalog.Dependencies), ids[:len(visible)])
		subject := rapid.SampledFrom(w.things).Filter(func(x thing) bool { return slices.Contains(visible, x.root) }).Draw(t, "subject")
		for _, direction := range []catalog.Direction{catalog.Dependents, catalog.Dependencies} {
			f.checkWalk(w.within(visible, direction), direction, subject)
		}
	})
}
