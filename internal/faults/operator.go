package faults

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"stategraph/internal/api"
	"stategraph/internal/client"
	"stategraph/internal/report"
)

// operator plays the person on call, through the API alone. They act only while nothing runs and no fault is at work.
type operator struct {
	*world
	random   *rand.Rand
	imported map[string]bool // by id
	scanned  time.Time
}

// view is how the root stands.
type view struct {
	root  api.RootStatus
	nodes []api.NodeStatus // that are not in sync
	runs  []api.RunReport  // that those wait for, the earliest first
	audit audit
	state []byte
}

// settle does what the server asks of a person until the root is in sync, and returns its state. It stops at the first
// broken promise.
func (o *operator) settle(ctx context.Context) (state []byte, err error) {
	var unsettled error
	err = await(ctx, "the root to be in sync", func() (bool, error) {
		v, err := o.look(ctx)
		if unsettled = err; err != nil {
			return false, nil //nolint:nilerr // the next look may find the server back, and at rest
		}
		o.ledger.add(entry{audit: &v.audit})
		if err := check(o.ledger.read()); err != nil {
			return false, err
		}
		state, unsettled = v.state, fmt.Errorf("it is %s, with %s", v.root.Status, asJSON(v.nodes))
		if v.root.Status == api.InSync && !o.hasDrift() {
			return true, nil
		}
		return false, o.act(ctx, v)
	})
	if errors.Is(err, errImpatient) {
		err = fmt.Errorf("%w: %w", err, unsettled)
	}
	return state, err
}

func asJSON(value any) []byte {
	text, _ := json.Marshal(value) // it came as JSON
	return text
}

func (o *operator) hasDrift() bool {
	return slices.ContainsFunc(o.cloud.list(), func(found object) bool { return strings.HasPrefix(found.Value, driftPrefix) })
}

// look fails unless all that it sees is from one spell of rest.
func (o *operator) look(ctx context.Context) (v view, err error) {
	before, err := o.atRest(ctx)
	if err != nil {
		return v, err
	}
	roots, rootsErr := list[api.RootStatus](ctx, o.world, "status", 0)
	tip, tipErr := o.repo.Tip("main")
	if err := errors.Join(rootsErr, tipErr); err != nil || len(roots) != 1 || roots[0].Commit != tip {
		return v, errors.Join(err, fmt.Errorf("it is not compared with %s yet: %s", tip, asJSON(roots)))
	}
	v.root = roots[0]
	if err := errors.Join(o.readRuns(ctx, &v), o.readLocks(ctx, &v), o.readState(ctx, &v)); err != nil {
		return v, err
	}
	if after, err := o.atRest(ctx); err != nil || !reflect.DeepEqual(before, after) {
		return v, errors.Join(err, errors.New("runs keep coming"))
	}
	return v, nil
}

// atRest returns the latest runs, if none is under way. An engine can outlast its run, on a worker that has lost its lease.
func (o *operator) atRest(ctx context.Context) ([]api.Run, error) {
	const ample = 200
	if o.striking.Load() > 0 {
		return nil, errors.New("a fault is at work")
	}
	runs, err := list[api.Run](ctx, o.world, "runs", ample)
	if at := slices.IndexFunc(runs, func(r api.Run) bool { return report.Status(r.Status).Active() }); at >= 0 {
		return nil, fmt.Errorf("a run is under way: %s", asJSON(runs[at]))
	}
	for _, m := range o.machines {
		if slices.ContainsFunc(m.engines(o.Engine), isApplying) {
			return nil, fmt.Errorf("an engine is applying on %s", m.Name)
		}
	}
	return runs, err
}

func (o *operator) readRuns(ctx context.Context, v *view) (err error) {
	if v.nodes, err = list[api.NodeStatus](ctx, o.world, "status/nodes", 0); err != nil {
		return err
	}
	var ids []int64
	for _, node := range v.nodes {
		if node.Run != nil {
			ids = append(ids, *node.Run)
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		run, err := client.Do[api.RunReport](ctx, o.api, client.Request{Method: http.MethodGet, Route: fmt.Sprint("runs/", id)})
		if err != nil {
			return err
		}
		if v.runs = append(v.runs, run); v.quarantines(id) {
			v.audit.reports = append(v.audit.reports, run.Report)
		}
	}
	return nil
}

func (v view) quarantines(run int64) bool {
	return slices.ContainsFunc(v.nodes, func(node api.NodeStatus) bool {
		return node.Status == api.Quarantined && node.Run != nil && *node.Run == run
	})
}

func (o *operator) readLocks(ctx context.Context, v *view) error {
	locks, err := list[api.Lock](ctx, o.world, "locks", 0)
	for _, lock := range locks {
		v.audit.locks = append(v.audit.locks, string(asJSON(lock)))
	}
	return err
}

func (o *operator) readState(ctx context.Context, v *view) (err error) {
	v.state, err = o.api.Raw(ctx, client.Request{Method: http.MethodGet, Route: "state", Query: url.Values{"root": {repoName}}})
	if refusal, ok := errors.AsType[*api.Problem](err); ok && refusal.Status == http.StatusNotFound {
		return nil // the first apply has recorded nothing
	} else if err != nil {
		return err
	}
	var file struct {
		Resources []struct {
			Name      string
			Instances []struct{ Attributes object }
		}
	}
	err = json.Unmarshal(v.state, &file)
	v.audit.state = map[string]string{}
	for _, resource := range file.Resources {
		for _, instance := range resource.Instances {
			v.audit.state[resource.Name] = instance.Attributes.ID
		}
	}
	return err
}

// act takes the first step that is due, in the order of the manual: what is unrecorded, the quarantines, and then the runs.
func (o *operator) act(ctx context.Context, v view) error {
	if acted, err := o.clearUnrecorded(v); acted || err != nil {
		return err
	}
	acted := false
	for _, run := range v.runs {
		if v.quarantines(run.ID) {
			acted = true
			o.tally.Quarantines[run.ID] = true
			o.post(ctx, fmt.Sprintf("runs/%d/unlock", run.ID), nil)
		}
	}
	if acted || slices.ContainsFunc(v.nodes, func(node api.NodeStatus) bool { return node.Run != nil && node.NextAttempt != nil }) {
		return nil
	}
	for _, run := range v.runs {
		switch report.Status(run.Status) {
		case report.Held:
			o.ledger.add(entry{agreed: run.Report})
			fallthrough
		case report.Failed, report.Stopped, report.Interrupted, report.Cancelled:
			o.ledger.note("run %d is %s", run.ID, run.Status)
			acted = o.post(ctx, fmt.Sprintf("runs/%d/approve", run.ID), nil) || acted
		}
	}
	if !acted && time.Since(o.scanned) > lease && (o.hasDrift() || v.root.Status == api.Failed || v.root.Status == api.Drifted) {
		if o.scanned = time.Now(); v.root.Status == api.Drifted {
			o.post(ctx, "reverts", url.Values{"root": {repoName}, "address": {"*"}})
		}
		o.scan(ctx)
	}
	return nil
}

// clearUnrecorded imports or deletes each object that the state lacks. The checks have seen that a report names it.
func (o *operator) clearUnrecorded(v view) (acted bool, err error) {
	imports := map[string]string{}
	for _, found := range o.cloud.list() {
		code, missing := o.repo.File("main", found.Name+".tf")
		if v.audit.state[found.Name] == found.ID || o.imported[found.ID] && strings.Contains(code, "import {") {
			continue
		}
		if acted = true; missing != nil || v.audit.says(found.Name, "cannot be imported") || o.random.IntN(2) == 0 {
			o.tally.Removed++
			err = errors.Join(err, o.cloud.remove(found.ID))
			continue
		}
		o.tally.Imported++
		o.imported[found.ID] = true
		o.ledger.note("the operator imports %s", found)
		imports[found.Name+".tf"] = fmt.Sprintf("%s\nimport {\n  to = %s\n  id = %q\n}\n", code, address(found.Name), found.ID)
	}
	if err == nil && len(imports) > 0 {
		_, err = o.repo.Commit("main", "", imports)
	}
	return acted, err
}

func list[T any](ctx context.Context, w *world, route string, most int) ([]T, error) {
	items, _, err := client.List[T](ctx, w.api, route, url.Values{}, most)
	return items, err
}

// post reports whether the server has taken an order. If it is still needed, the next look shows that.
func (w *world) post(ctx context.Context, route string, query url.Values) bool {
	w.box.GitHub.Advance(time.Minute) // as a person takes, which keeps GitHub's limits on writes away
	_, err := w.api.Raw(ctx, client.Request{Method: http.MethodPost, Route: route, Query: query})
	if err != nil {
		w.ledger.note("the operator asks in vain for %s: %v", route, err)
	} else {
		w.ledger.note("the operator asks for %s", route)
	}
	return err == nil
}

func (w *world) scan(ctx context.Context) { w.post(ctx, "scans", url.Values{"root": {repoName}}) }
