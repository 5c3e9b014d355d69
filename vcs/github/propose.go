package github

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"strings"

	gh "github.com/google/go-github/v66/github"

	"stategraph/vcs"
)

// Propose implements vcs.Forge. Nobody sees a commit until the branch points at it, so a failure
// leaves at most a branch, which the next call knows for its own.
func (f *Forge) Propose(ctx context.Context, repo vcs.Repo, proposal vcs.Proposal) (vcs.Proposed, error) {
	if err := checkProposal(proposal); err != nil {
		return vcs.Proposed{}, failed(err, "open a pull request in %s", repo.Name)
	}
	defer f.lockWrite(repo.Name + ":" + proposal.Branch)()

	var pull *gh.PullRequest
	err := f.call(ctx, grant{repo: repo}, func(s session) error {
		found, err := s.repository(ctx, repo.ID)
		if err != nil {
			return err
		}
		// Under a former owner's name, the search for an open pull request would find none.
		s.owner, s.name = found.GetOwner().GetLogin(), found.GetName()
		pull, err = f.propose(ctx, s, proposal)
		return err
	})
	if lacksPermission(err) {
		err = fmt.Errorf("the GitHub App lacks a permission: grant it %s in its settings, then accept the change for its installation",
			permissionsFor(proposal))
	}
	return vcs.Proposed{Number: pull.GetNumber(), URL: pull.GetHTMLURL()}, failed(err, "open a pull request in %s", repo.Name)
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// checkProposal refuses what GitHub would misread, or refuse only once the branch is made.
func checkProposal(p vcs.Proposal) error {
	switch {
	case !isPath(p.Branch):
		return fmt.Errorf("%q is not the name of a branch", p.Branch)
	case p.Base == "" || p.Base == p.Branch:
		return fmt.Errorf("the branch %s needs another branch as its base", p.Branch)
	case !commitHash.MatchString(p.From):
		return fmt.Errorf("%q is not the whole hash of a commit", p.From)
	case strings.TrimSpace(p.Title) == "":
		return errors.New("the title is empty")
	}
	for path := range p.Files {
		if !isPath(path) {
			return fmt.Errorf("%q is not a path from the top of the repository", path)
		}
	}
	return nil
}

func isPath(name string) bool { return name != "." && fs.ValidPath(name) }

func permissionsFor(p vcs.Proposal) string {
	for path := range p.Files {
		if strings.HasPrefix(path, ".github/workflows/") {
			return `"Contents: write", "Pull requests: write" and "Workflows: write"`
		}
	}
	return `"Contents: write" and "Pull requests: write"`
}

func (f *Forge) propose(ctx context.Context, s session, p vcs.Proposal) (*gh.PullRequest, error) {
	if open, err := s.openPullFrom(ctx, p.Branch); open != nil || err != nil {
		return open, err
	}
	commit, err := s.commit(ctx, p)
	if err != nil {
		return nil, err
	}
	if err := f.putBranch(ctx, s, p.Branch, commit); err != nil {
		return nil, err
	}
	pull, _, err := s.PullRequests.Create(ctx, s.owner, s.name, &gh.NewPullRequest{Title: &p.Title, Body: &p.Body, Head: &p.Branch, Base: &p.Base})
	if status(err) == http.StatusUnprocessableEntity { // another server may have been quicker
		if open, _ := s.openPullFrom(ctx, p.Branch); open != nil {
			return open, nil
		}
	}
	return pull, err
}

// openPullFrom returns the open pull request from a branch of the repository itself, or nil.
func (s session) openPullFrom(ctx context.Context, branch string) (*gh.PullRequest, error) {
	pulls, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		return s.PullRequests.List(ctx, s.owner, s.name, &gh.PullRequestListOptions{State: "open", Head: s.owner + ":" + branch, ListOptions: page})
	})
	for _, pull := range pulls {
		// The filter also lets through a fork that has the same owner.
		if head := pull.GetHead(); head.GetRef() == branch && head.GetRepo().GetID() == pull.GetBase().GetRepo().GetID() {
			return pull, nil
		}
	}
	return nil, err
}

// putBranch points a branch at a commit, unless that would drop someone's work. GitHub cannot move a
// branch "if it is still there", so the look at its tip comes as late as it can.
func (f *Forge) putBranch(ctx context.Context, s session, branch, commit string) error {
	bot, err := f.botLogin(ctx)
	if err != nil {
		return err
	}
	ref := &gh.Reference{Ref: new("refs/heads/" + branch), Object: &gh.GitObject{SHA: &commit}}
	existing, _, err := s.Git.GetRef(ctx, s.owner, s.name, ref.GetRef())
	if status(err) == http.StatusNotFound {
		_, _, err = s.Git.CreateRef(ctx, s.owner, s.name, ref)
		if status(err) == http.StatusUnprocessableEntity {
			return fmt.Errorf("create the branch %s, which a rule of the repository or another branch's name may forbid: %w", branch, err)
		}
		return err
	} else if err != nil {
		return err
	}
	tip, _, err := s.Git.GetCommit(ctx, s.owner, s.name, existing.GetObject().GetSHA())
	if err != nil {
		return err
	}
	if !madeBy(bot, tip) {
		return fmt.Errorf("the branch %s exists and its last commit, %.7s, is someone else's: open a pull request from it, or rename or delete it",
			branch, tip.GetSHA())
	}
	_, _, err = s.Git.UpdateRef(ctx, s.owner, s.name, ref, true)
	return err
}

// madeBy looks at the committer too, because a person who amends or rebases a commit keeps its author.
func madeBy(bot string, commit *gh.Commit) bool {
	committers := []string{bot, "GitHub", "GitHub Enterprise"} // GitHub commits in its own name when it signs
	return len(commit.Parents) == 1 && commit.GetAuthor().GetName() == bot && slices.Contains(committers, commit.GetCommitter().GetName())
}
