package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"stategraph/graphstate"
	"stategraph/internal/rig"
)

// discrepancies holds the two values at each path where two runs differ.
type discrepancies map[string][2]any

// compareRuns holds a sliced run against the full run from the same state.
func compareRuns(full outcome, sliced slicedOutcome, before []byte) (discrepancies, error) {
	if (full.planErr == nil) != (sliced.planErr == nil) {
		return discrepancies{"the plan's error": {fmt.Sprint(full.planErr), fmt.Sprint(sliced.planErr)}}, nil
	}
	found := discrepancies{}
	found.add("plan", withoutRereads(full.changes, sliced.slice.Scope()), sliced.changes)
	if (full.applyErr == nil) != (sliced.applyErr == nil) {
		found["the apply's error"] = [2]any{fmt.Sprint(full.applyErr), fmt.Sprint(sliced.applyErr)}
	}
	if len(found) > 0 || full.failed() { // how far a failing apply gets is a race
		return found, nil
	}
	found, err := compareStates(full.state, sliced.state, before)
	maps.DeleteFunc(found, func(path string, values [2]any) bool {
		return isUnevaluatedCondition(path, values, sliced.slice.Scope())
	})
	return found, err
}

var lazyCondition = regexp.MustCompile(`^(?:module\.\w+\.)*data\.|^(?:module\.\w+\.)+output\.`)

// isUnevaluatedCondition recognises the one field that the engine rewrites at random, as far as a change
// is concerned. It stores the conditions of a data source or of a module's output as "pass" if the last
// apply had a use for them, and as "unknown" if not, so applying an empty plan flips them. Outside the
// instances that it writes, a slice keeps whichever was there.
func isUnevaluatedCondition(path string, values [2]any, scope graphstate.Scope) bool {
	checked, isCheck := strings.CutPrefix(path, "state > check of ")
	address, err := graphstate.ParseAddress(strings.TrimPrefix(checked, "instance "))
	if !isCheck || err != nil {
		return false
	}
	flipped := values == [2]any{"pass", "unknown"} || values == [2]any{"unknown", "pass"}
	written := scope.Writes(address.Node()) && graphstate.NewPartSet(scope.PartsOf(address.Node())...).Covers(graphstate.Part(address.String()))
	return flipped && !written && lazyCondition.MatchString(string(address.Node()))
}

// withoutRereads drops the reads of a check's own data source, except where the scope holds it. Both
// engines list such a read in every plan, also when they call the plan empty.
func withoutRereads(changes map[string]any, scope graphstate.Scope) map[string]any {
	changes = maps.Clone(changes)
	maps.DeleteFunc(changes, func(text string, change any) bool {
		address, err := graphstate.ParseAddress(text)
		fields, _ := change.(map[string]any)
		return err == nil && fields["action_reason"] == "read_because_check_nested" && !scope.Holds(address.Node())
	})
	return changes
}

func (o outcome) changesAnything() bool {
	return len(withoutRereads(o.changes, graphstate.Scope{})) > 0
}

func compareStates(left, right, before []byte) (discrepancies, error) {
	leftObjects, leftErr := rig.Objects(left, before)
	rightObjects, rightErr := rig.Objects(right, before)
	oldObjects, oldErr := rig.Objects(before, before)
	// Two applies make two different keys, so all that counts of one is whether it is new.
	for _, objects := range []map[string]any{leftObjects, rightObjects} {
		for address, object := range objects {
			if instance, ok := object.(map[string]any); ok && strings.Contains(address, " tls_private_key.") {
				old, _ := oldObjects[address].(map[string]any)
				instance["attributes"] = cmp.Equal(instance["attributes"], old["attributes"])
			}
		}
	}
	found := discrepancies{}
	found.add("state", leftObjects, rightObjects)
	found.add("state", checkedInstances(left), checkedInstances(right))
	return found, errors.Join(leftErr, rightErr, oldErr)
}

// checkedInstances returns the stored result of the conditions of each instance.
func checkedInstances(state []byte) map[string]any {
	var parsed struct {
		Checks []struct {
			Objects []struct {
				Address string `json:"object_addr"`
				Status  string
			}
		} `json:"check_results"`
	}
	_ = json.Unmarshal(state, &parsed) // the caller reports what does not parse
	found := map[string]any{}
	for _, check := range parsed.Checks {
		for _, object := range check.Objects {
			found["check of instance "+object.Address] = object.Status
		}
	}
	return found
}

func (d discrepancies) add(path string, left, right map[string]any) {
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(left)), maps.Keys(right)) {
		innerLeft, _ := left[key].(map[string]any)
		innerRight, _ := right[key].(map[string]any)
		switch path := path + " > " + strings.TrimSpace(key); {
		case innerLeft != nil && innerRight != nil:
			d.add(path, innerLeft, innerRight)
		case !cmp.Equal(left[key], right[key]):
			d[path] = [2]any{left[key], right[key]}
		}
	}
}

// within reports whether other has every path of d.
func (d discrepancies) within(other discrepancies) bool {
	for path := range d {
		if _, ok := other[path]; !ok {
			return false
		}
	}
	return true
}

func (d discrepancies) String() string {
	var out strings.Builder
	for _, path := range slices.Sorted(maps.Keys(d)) {
		left, _ := json.Marshal(d[path][0]) // both were decoded from JSON
		right, _ := json.Marshal(d[path][1])
		fmt.Fprintf(&out, "%s\n  - %s\n  + %s\n", path, left, right)
	}
	return out.String()
}
