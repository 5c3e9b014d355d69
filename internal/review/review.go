// Package review decides whether a plan may be applied without asking a person.
package review

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner"
)

// Codes holds, for some nodes, what identifies their configuration.
type Codes map[graphstate.Node]string

// Step is how one merge changed a node's configuration.
type Step struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Review is what was reviewed on a pull request that is merged and not yet applied.
type Review struct {
	Changes    []runner.Change
	Codes      Codes                    // that the reviewed plan was made from
	Signatures Codes                    // likewise
	Steps      map[graphstate.Node]Step // that the merge made
}

// Plan is a plan that is about to be applied.
type Plan struct {
	Changes []runner.Change
	// Codes is for the nodes that change, and for the data sources that they may read.
	Codes Codes
	// Signatures are narrower than Codes: they cover only the instances in the plan, and the values that those read.
	Signatures Codes
	// Applied is what those nodes were last applied from.
	Applied Codes
}

// Difference is a change that no review covers.
type Difference struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
}

const unreviewedCode = "its configuration holds an edit that no merged pull request's plan showed"

// Differences lists what plan does beyond the reviews. A reviewed change that it lacks is already done.
func Differences(plan Plan, reviews []Review) (differences []Difference) {
	if len(plan.Changes) == 0 {
		return nil
	}
	reviewed := map[string][]runner.Change{}
	for _, review := range reviews {
		for _, change := range review.Changes {
			reviewed[change.Address] = append(reviewed[change.Address], change)
		}
	}
	listed := map[graphstate.Node]bool{}
	for _, change := range plan.Changes {
		reason := change.Beyond(reviewed[change.Address])
		// Equal changes can hide another reference, provisioner or account.
		if reason == "" && !plan.produces(change.Node, reviews) {
			reason = unreviewedCode
		}
		if reason != "" {
			differences, listed[change.Node] = append(differences, Difference{change.Address, reason}), true
		}
	}
	for _, node := range slices.Sorted(maps.Keys(plan.Codes)) {
		if !listed[node] && !plan.produces(node, reviews) {
			differences = append(differences, Difference{string(node), unreviewedCode})
		}
	}
	return differences
}

// produces reports whether a node's configuration follows, by reviewed merges alone, from one that was
// applied or reviewed.
func (p Plan) produces(node graphstate.Node, reviews []Review) bool {
	signature := p.Signatures[node]
	if signature != "" && slices.ContainsFunc(reviews, func(review Review) bool { return review.Signatures[node] == signature }) {
		return true
	}
	known := map[string]bool{p.Applied[node]: true}
	for _, review := range reviews {
		if code, ok := review.Codes[node]; ok {
			known[code] = true
		}
	}
	for range reviews {
		for _, review := range reviews {
			if step, ok := review.Steps[node]; ok && known[step.From] {
				known[step.To] = true
			}
		}
	}
	return known[p.Codes[node]]
}
