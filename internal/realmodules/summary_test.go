//go:build realmodules

package realmodules

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"text/tabwriter"
)

// result is how one edit went.
type result struct {
	example, edit, whole        string
	changes, held, all          int
	perpetual, perpetualOutside int // the base's own differences, and those of them outside the slice
	applied, mismatch           bool
	control                     bool // it took a full apply elsewhere to judge the next plan
}

func (r result) verdict() string {
	switch {
	case r.mismatch:
		return "MISMATCH"
	case r.control:
		return "same, applied, control run"
	case r.applied:
		return "same, applied"
	}
	return "same"
}

// summarize prints the table and the totals, and fails if too many edits were planned whole.
func summarize(t *testing.T, results []result) {
	if len(results) == 0 {
		t.Error("no edit was tried")
		return
	}
	table := tabwriter.NewWriter(t.Output(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "example\tedit\tchanges\tslice/root\tperpetual: outside/all\tresult\twhole")
	var applied, mismatches, whole int
	var shares []float64
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d/%d\t%d/%d\t%s\t%s\n",
			r.example, r.edit, r.changes, r.held, r.all, r.perpetualOutside, r.perpetual, r.verdict(), cmp.Or(r.whole, "-"))
		shares = append(shares, 100*float64(r.held)/float64(r.all))
		if r.applied {
			applied++
		}
		if r.mismatch {
			mismatches++
		}
		if r.whole != "" {
			whole++
		}
	}
	must(t, table.Flush())
	slices.Sort(shares)
	n := len(results)
	fmt.Fprintf(t.Output(), "%d edits, %d applied, %d mismatches, %d planned whole; the median slice holds %.0f%% of the root's resources\n",
		n, applied, mismatches, whole, (shares[(n-1)/2]+shares[n/2])/2)
	if whole*10 > n {
		t.Errorf("%d of %d edits were planned whole, which is more than 1 in 10", whole, n)
	}
}
