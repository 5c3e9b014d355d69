package catalog

import (
	"cmp"
	"context"
	"slices"

	"stategraph/internal/api"
	"stategraph/internal/cloudid"
)

// Direction is which way a question follows the edges.
type Direction bool

// The directions.
const (
	Dependents   Direction = true
	Dependencies Direction = false
)

// Subject is what a question about the graph starts from: an address in one root, or a cloud id in any.
type Subject struct {
	Roots       []string
	Address, ID string
}

// Relatives lists what depends on the subject, or what it depends on: first the direct ones, each by root and
// address. It follows no edge into a root that the caller may not read.
func (c *Catalog) Relatives(ctx context.Context, subject Subject, direction Direction, onlyDirect bool, paging api.Paging) (page api.Page[api.Relative], err error) {
	var after api.Relative
	resumes, err := paging.After(&after.Direct, &after.Root, &after.Address)
	if err != nil {
		return page, err
	}
	w := newWalk(c, direction)
	// Every question here has an index, and a small table's statistics must not lead past it.
	if _, err := c.tx.Exec(ctx, `SET LOCAL enable_seqscan = off`); err != nil {
		return page, err
	}
	if err := w.start(ctx, subject); err != nil {
		return page, err
	}
	if err := w.run(ctx, onlyDirect); err != nil {
		return page, err
	}
	found := slices.DeleteFunc(w.relatives(), func(r api.Relative) bool {
		return onlyDirect && !r.Direct || resumes && compareRelatives(r, after) <= 0
	})
	slices.SortFunc(found, compareRelatives)
	found = slices.CompactFunc(found, func(a, b api.Relative) bool { return compareRelatives(a, b) == 0 }) // deposed objects
	return api.Paged(paging, found, func(r api.Relative) (api.Relative, []any) { return r, []any{r.Direct, r.Root, r.Address} }), nil
}

func compareRelatives(a, b api.Relative) int {
	if a.Direct != b.Direct {
		if a.Direct {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Root, b.Root), cmp.Compare(a.Address, b.Address))
}

func (w *walk) start(ctx context.Context, subject Subject) error {
	roots, err := w.Select(subject.Roots)
	if err != nil {
		return err
	}
	var found []object
	switch s := newStatement(roots, api.Paging{}); {
	case (subject.Address == "") == (subject.ID == ""):
		return api.Invalid("give a root and an address, or a cloud id")
	case subject.ID != "":
		if found, err = w.objects(ctx, ownersOf, cloudid.Of(subject.ID), roots); err == nil && len(found) == 0 {
			return w.startOutside(ctx, subject.ID)
		}
	default:
		root, err := w.one(subject.Roots)
		if err := cmp.Or(err, s.under(subject.Address)); err != nil {
			return err
		}
		s.where(`root_id = ?`, root)
		if found, err = w.objects(ctx, `SELECT `+objectColumns+` FROM objects WHERE `+isCurrent+` AND`+s.String(), s.args); err != nil || len(found) == 0 {
			return cmp.Or(err, api.NotFound("%s has nothing at %s: see `stategraph state list`", w.roots[root], subject.Address))
		}
	}
	for _, o := range found {
		w.reach(o).start = true
	}
	return err
}

// startOutside starts from something that no root manages, and that some may still use.
func (w *walk) startOutside(ctx context.Context, id string) error {
	var holders []link
	if w.direction == Dependents {
		var err error
		if holders, err = w.links(ctx, holdersOf, cloudid.Of(id)); err != nil {
			return err
		}
	}
	if len(holders) == 0 {
		return api.NotFound("no resource has the cloud id %q, in the roots that this token may read", id)
	}
	w.vertices[""] = &vertex{object: object{Address: id}, start: true}
	w.deferred = holders
	return nil
}

// relatives describes each object that was reached, by its nearest edge.
func (w *walk) relatives() (all []api.Relative) {
	for _, v := range w.vertices {
		if v.start {
			continue
		}
		r := api.Relative{Root: w.roots[v.RootID], Address: v.Address, Type: v.Type, Inferred: v.inferred}
		via, recorded := w.nearest(v)
		if recorded {
			r.Edge, r.ViaRoot, r.Via, r.Direct = api.Recorded, r.Root, via.name, w.nodes[via].start
		}
		for _, l := range v.links {
			from := w.vertices[string(l.From)]
			if better := r.Edge == "" && (v.inferred || l.Kind != api.Inferred && !from.inferred) || !r.Direct && from.start; better {
				r.Edge, r.ViaRoot, r.Via, r.Direct, r.Attribute = l.Kind, w.roots[from.RootID], from.Address, from.start, l.Attribute
			}
		}
		all = append(all, r)
	}
	return all
}

// nearest returns the last node on a path of recorded edges to v. The engine records every indirect dependency
// too, so that is the one with the most edges leading to it.
func (w *walk) nearest(v *vertex) (best node, found bool) {
	rank := func(n node) int {
		if w.nodes[n].start {
			return -1
		}
		return len(w.nodes[n].from)
	}
	for _, from := range w.nodes[v.node()].from {
		if (v.inferred || !w.nodes[from].inferred) && (!found || cmp.Or(rank(from)-rank(best), cmp.Compare(best.name, from.name)) > 0) {
			best, found = from, true
		}
	}
	return best, found
}
