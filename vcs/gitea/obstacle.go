package gitea

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gobwas/glob"

	"stategraph/vcs"
	"stategraph/vcs/internal/adapter"
)

// settledPull reads a pull request once Gitea has found it free of conflicts, or has had time to.
// Its API does not tell "not yet known" from "has some".
func (s session) settledPull(ctx context.Context, number int) (p pull, err error) {
	err = adapter.Patiently(ctx, func() (again bool, err error) {
		p, err = s.pull(ctx, number)
		return err == nil && !p.Mergeable && !p.Draft && p.state() == vcs.Open, err
	})
	return p, err
}

// flaw is an obstacle that no rule is needed for.
func (p pull) flaw() string {
	switch {
	case p.Draft:
		return "it is a work in progress"
	case !p.Mergeable:
		return "it conflicts with " + p.Base.Branch + ", or Gitea is still checking that"
	case p.MergeBase == p.Head.Commit: // Gitea would say to try again later, for ever
		return p.Base.Branch + " has all of its commits already"
	}
	return ""
}

const dependsOnOpen = "it depends on an open issue or pull request"

// dependencies says whether a pull request has any that are open, and any of which Gitea tells the account nothing.
func (s session) dependencies(ctx context.Context, number int) (open, hidden bool, err error) {
	type issue struct {
		entity
		State string
	}
	issues, err := all[issue](ctx, s.client, s.path("/issues/%d/dependencies", number))
	if errors.Is(err, vcs.ErrNotFound) { // the repository has turned them off
		return false, false, nil
	}
	for _, i := range issues {
		open, hidden = open || i.State == "open", hidden || i.State == ""
	}
	return open, hidden, err
}

// rule is as much of a branch's protection as Gitea tells one who is not an administrator.
type rule struct {
	Protected   bool
	Approvals   int      `json:"required_approvals"`
	NeedsChecks bool     `json:"enable_status_check"`
	Patterns    []string `json:"status_check_contexts"`
}

// Obstacle implements vcs.Forge. Gitea has no such verdict, so the branch's rule is applied here.
func (f *forge) Obstacle(ctx context.Context, repo vcs.Repo, number int) (string, error) {
	return within(ctx, f, repo, fmt.Sprintf("ask whether %s#%d can be merged", repo.Name, number), func(s session) (string, error) {
		p, err := s.settledPull(ctx, number)
		if err != nil {
			return "", err
		}
		if flaw := p.flaw(); flaw != "" {
			return flaw, nil
		}
		s.repo.DefaultStyle = "" // any way will do
		if _, err := s.style(p, vcs.UsualMethod); err != nil {
			return err.Error(), nil //nolint:nilerr // a refusal is the answer
		}
		if open, _, err := s.dependencies(ctx, number); err != nil {
			return "", err
		} else if open {
			return dependsOnOpen, nil
		}
		r, err := get[rule](ctx, s.client, s.path("/branches/%s", p.Base.Branch))
		if err != nil || !r.Protected {
			return "", err
		}
		verdicts, err := s.verdicts(ctx, number)
		if err != nil {
			return "", err
		}
		checks, err := s.checks(ctx, p.Head.Commit)
		if err != nil {
			return "", err
		}
		return cmp.Or(r.againstReviews(verdicts), r.againstChecks(checks)), nil
	})
}

// againstReviews cannot see whether the rule blocks on a request for changes, and takes it that it does.
func (r rule) againstReviews(verdicts []review) string {
	approvals := 0
	for _, verdict := range verdicts {
		switch {
		case !verdict.Official:
		case verdict.State == rejected:
			return verdict.User.Login + " has requested changes"
		default:
			approvals++
		}
	}
	if approvals < r.Approvals {
		return fmt.Sprintf("it has %d of the %d approvals that the branch requires", approvals, r.Approvals)
	}
	return ""
}

func (r rule) againstChecks(checks map[string]vcs.CheckState) string {
	if !r.NeedsChecks {
		return ""
	}
	patterns := r.Patterns
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	for _, pattern := range patterns {
		required, err := glob.Compile(pattern)
		if err != nil { // Gitea passes over it too
			continue
		}
		reported := required.Match(adapter.CheckName)
		for _, name := range slices.Sorted(maps.Keys(checks)) {
			if required.Match(name) && checks[name] != vcs.Passed {
				return fmt.Sprintf("the required check %q has not passed", name)
			}
			reported = reported || required.Match(name)
		}
		if !reported {
			return fmt.Sprintf("the required check %q has not been reported", pattern)
		}
	}
	return ""
}
