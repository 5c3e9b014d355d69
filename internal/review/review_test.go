package review_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/graphstate"
	"stategraph/internal/review"
	"stategraph/runner"
)

func update(address string) []runner.Change {
	return []runner.Change{{Address: address, Node: graphstate.Node(address), Action: runner.Update, Provider: "p"}}
}

func step(from, to string) map[graphstate.Node]review.Step {
	return map[graphstate.Node]review.Step{"a.x": {From: from, To: to}}
}

func TestDifferences(t *testing.T) {
	for _, tc := range []struct {
		name    string
		plan    review.Plan
		reviews []review.Review
		want    []string
	}{
		{
			name:    "the reviewed plan",
			plan:    review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "new"}},
			reviews: []review.Review{{Changes: update("a.x"), Codes: review.Codes{"a.x": "new"}}},
		},
		{
			name:    "a reviewed change that is already done",
			plan:    review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "new"}},
			reviews: []review.Review{{Changes: append(update("a.x"), update("a.y")...), Codes: review.Codes{"a.x": "new"}}},
		},
		{
			name: "no review",
			plan: review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "new"}},
			want: []string{"a.x"},
		},
		{
			name: "two merges that add up, in any order",
			plan: review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "both"}, Applied: review.Codes{"a.x": "old"}},
			reviews: []review.Review{
				{Changes: update("a.x"), Codes: review.Codes{"a.x": "second"}, Steps: step("first", "both")},
				{Changes: update("a.x"), Steps: step("old", "first")},
			},
		},
		{
			name:    "a direct push under the merge",
			plan:    review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "both"}, Applied: review.Codes{"a.x": "old"}},
			reviews: []review.Review{{Changes: update("a.x"), Codes: review.Codes{"a.x": "mine"}, Steps: step("pushed", "both")}},
			want:    []string{"a.x"},
		},
		{
			name:    "a direct push to a data source that is only read",
			plan:    review.Plan{Changes: update("a.x"), Codes: review.Codes{"a.x": "new", "data.a.d": "pushed"}, Applied: review.Codes{"data.a.d": "old"}},
			reviews: []review.Review{{Changes: update("a.x"), Codes: review.Codes{"a.x": "new", "data.a.d": "old"}}},
			want:    []string{"data.a.d"},
		},
		{
			name: "nothing to do",
			plan: review.Plan{Codes: review.Codes{"data.a.d": "pushed"}},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var got []string
			for _, difference := range review.Differences(tc.plan, tc.reviews) {
				got = append(got, difference.Address)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("differences (-want +got):\n%s", diff)
			}
		})
	}
}
