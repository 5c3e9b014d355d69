package gitea_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"stategraph/internal/forgerig"
	"stategraph/internal/forgerig/gitearig"
	"stategraph/internal/sandbox"
	"stategraph/vcs"
)

func TestAGitIsAFork(t *testing.T) {
	r, _ := start(t)
	r.Grant("reader", false)
	from := r.Commit("topic", forgerig.Files{"theirs.tf": "theirs"})
	r.Git("reader", "push", "--push-option=topic=fix", from+":refs/for/main")
	pull, err := r.Forge().Pull(t.Context(), r.Repo(), 1)
	check(t, err)
	equal(t, "author, head and fork", []any{pull.Author, pull.Head, pull.Fork}, []any{"reader", from, true})

	// Gitea lists it as coming from this branch.
	proposed, err := r.Forge().Propose(t.Context(), r.Repo(), vcs.Proposal{Branch: "reader/fix", Base: "main", From: from, Title: "Fix", Files: map[string][]byte{"a": {}}})
	check(t, err)
	equal(t, "the server's own", proposed.Number, 2)
}

func TestHeadStaysOnceEnded(t *testing.T) {
	r, _ := start(t)
	p := newPull(r, "topic")
	head := p.Head()
	check(t, r.Forge().Merge(t.Context(), r.Repo(), p.Number(), head, vcs.Squash))
	r.Commit("topic", forgerig.Files{"late.tf": "late"})
	pull, err := r.Forge().Pull(t.Context(), r.Repo(), p.Number())
	check(t, err)
	equal(t, "head", pull.Head, head)
}

func TestFastForwardOnly(t *testing.T) {
	r, _ := start(t)
	r.Do(gitearig.Admin, http.MethodPatch, r.Path(""), map[string]any{
		"has_pull_requests": true, "allow_fast_forward_only_merge": true,
		"allow_merge_commits": false, "allow_squash_merge": false, "allow_rebase": false, "allow_rebase_explicit": false,
	}, nil)
	first, second, forge := newPull(r, "first"), newPull(r, "second"), r.Forge()
	refusal := func(p forgerig.Pull, method vcs.MergeMethod) error {
		err := forge.Merge(t.Context(), r.Repo(), p.Number(), p.Head(), method)
		_, refused := errors.AsType[*vcs.RefusedError](err)
		equal(t, "is a refusal", refused, true)
		return err
	}
	says(t, "a squash", refusal(first, vcs.Squash), "does not allow")
	check(t, forge.Merge(t.Context(), r.Repo(), first.Number(), first.Head(), vcs.UsualMethod))
	pull, err := forge.Pull(t.Context(), r.Repo(), first.Number())
	check(t, err)
	equal(t, "the merge commit", pull.MergeCommit, pull.Head)

	says(t, "one that is behind", refusal(second, vcs.Rebase), "it is behind main")
	obstacle, err := forge.Obstacle(t.Context(), r.Repo(), second.Number())
	check(t, err)
	says(t, "its obstacle", obstacle, "it is behind main")
}

// Each verdict is held against Gitea's own, by trying to merge.
func TestObstacleFollowsTheRule(t *testing.T) {
	r, _ := start(t)
	p, forge := newPull(r, "topic"), r.Forge()
	head := p.Head()
	expect := func(want string) {
		t.Helper()
		got, err := forge.Obstacle(t.Context(), r.Repo(), p.Number())
		check(t, err)
		equal(t, "obstacle", got, want)
		err = forge.Merge(t.Context(), r.Repo(), p.Number(), head, vcs.UsualMethod)
		if _, refused := errors.AsType[*vcs.RefusedError](err); refused != (want != "") {
			t.Fatalf("with the obstacle %q, the merge gave %v", want, err)
		}
	}
	r.Protect(1, "ci / *", "state*")
	check(t, forge.PutCheck(t.Context(), r.Repo(), vcs.Check{Commit: head, State: vcs.Passed}))
	p.Approve("reader")
	expect("it has 0 of the 1 approvals that the branch requires")
	r.Grant("reviewer", true)
	p.Unapprove("reviewer")
	expect("reviewer has requested changes")
	p.Approve("reviewer")
	expect(`the required check "ci / *" has not been reported`)
	r.SetCheck(head, "ci / envs/prod (push)", vcs.Running)
	expect(`the required check "ci / envs/prod (push)" has not passed`)
	r.SetCheck(head, "ci / envs/prod (push)", vcs.Passed)
	r.SetCheck(head, "optional", vcs.Failed)

	for _, state := range []vcs.CheckState{vcs.Running, vcs.NeedsPerson, vcs.Cancelled} {
		check(t, forge.PutCheck(t.Context(), r.Repo(), vcs.Check{Commit: head, State: state}))
		says(t, string(state), forge.Merge(t.Context(), r.Repo(), p.Number(), head, vcs.UsualMethod), "status checks")
	}
	check(t, forge.PutCheck(t.Context(), r.Repo(), vcs.Check{Commit: head, State: vcs.Passed}))
	expect("")
}

func TestOpenDependencyStopsAMerge(t *testing.T) {
	r, _ := start(t)
	p, forge := newPull(r, "topic"), r.Forge()
	owner, short, _ := strings.Cut(r.Repo().Name, "/")
	r.Do(gitearig.Admin, http.MethodPost, "/orgs/"+owner+"/repos", map[string]any{"name": "hidden", "private": true}, nil)
	for _, tc := range []struct{ repo, obstacle, refusal string }{
		{short, "it depends on an open issue or pull request", "it depends on an open"},
		{"hidden", "", "that the server cannot see"},
	} {
		var issue struct{ Number int }
		issues := "/repos/" + owner + "/" + tc.repo + "/issues"
		r.Do(gitearig.Admin, http.MethodPost, issues, map[string]any{"title": "First this"}, &issue)
		r.Do(gitearig.Admin, http.MethodPost, r.Path("/issues/1/dependencies"), map[string]any{"owner": owner, "repo": tc.repo, "index": issue.Number}, nil)
		obstacle, err := forge.Obstacle(t.Context(), r.Repo(), p.Number())
		check(t, err)
		equal(t, "obstacle", obstacle, tc.obstacle)
		err = forge.Merge(t.Context(), r.Repo(), p.Number(), p.Head(), vcs.UsualMethod)
		_, refused := errors.AsType[*vcs.RefusedError](err)
		equal(t, "is a refusal", refused, true)
		says(t, "refusal", err, tc.refusal)
		r.Do(gitearig.Admin, http.MethodPatch, fmt.Sprint(issues, "/", issue.Number), map[string]any{"state": "closed"}, nil)
	}
	check(t, forge.Merge(t.Context(), r.Repo(), p.Number(), p.Head(), vcs.UsualMethod))
}

func TestHeadThatIsInItsBaseIsNotMerged(t *testing.T) {
	const reason = "main has all of its commits already"
	r, _ := start(t)
	p := newPull(r, "topic")
	r.Git(forgerig.Maintainer, "push", p.Head()+":refs/heads/main")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(t, sandbox.Poll(ctx, func() (noticed bool, err error) {
		obstacle, err := r.Forge().Obstacle(ctx, r.Repo(), p.Number())
		return obstacle == reason, err
	}))
	err := r.Forge().Merge(t.Context(), r.Repo(), p.Number(), p.Head(), vcs.UsualMethod)
	_, refused := errors.AsType[*vcs.RefusedError](err)
	equal(t, "is a refusal", refused, true)
	says(t, "refusal", err, reason)
}

func TestDismissedApproval(t *testing.T) {
	r, _ := start(t)
	p := newPull(r, "topic")
	p.Approve("reviewer")
	var reviews []struct{ ID int64 }
	r.Do(gitearig.Admin, http.MethodGet, r.Path("/pulls/1/reviews"), nil, &reviews)
	r.Do(gitearig.Admin, http.MethodPost, r.Path("/pulls/1/reviews/%d/dismissals", reviews[0].ID), map[string]any{"message": "No."}, nil)
	found, err := r.Forge().Approvals(t.Context(), r.Repo(), p.Number())
	check(t, err)
	equal(t, "approvals", found, nil)
}

func TestRenamedAccountKnowsItsOwnWork(t *testing.T) {
	r, _ := start(t)
	forge, ctx := r.Forge(), t.Context()
	proposal := vcs.Proposal{Branch: "fix", Base: "main", From: r.Commit("main", forgerig.Files{"a": "a"}), Title: "Fix", Files: map[string][]byte{"b": {}}}
	proposed, err := forge.Propose(ctx, r.Repo(), proposal)
	check(t, err)
	before, err := forge.PutComment(ctx, r.Repo(), proposed.Number, vcs.Note{Key: "plan", Body: "first"})
	check(t, err)

	name := r.Bot() + "-renamed"
	r.Do(gitearig.Admin, http.MethodPost, "/admin/users/"+r.Bot()+"/rename", map[string]any{"new_username": name}, nil)
	r.Do(gitearig.Admin, http.MethodPatch, "/admin/users/"+name, map[string]any{"login_name": name, "email": name + "@example.test"}, nil)
	after, err := forge.PutComment(ctx, r.Repo(), proposed.Number, vcs.Note{Key: "plan", Body: "second"})
	check(t, err)
	equal(t, "comment", after.ID, before.ID)
	check(t, forge.Withdraw(ctx, r.Repo(), proposed.Number, proposed.Head))
}

func TestRecentIsOneRequestAndFollowsAMove(t *testing.T) {
	r, wires := start(t)
	newPull(r, "topic")
	forge, stale, calls := r.Forge(), r.Repo(), len(wires.Calls())
	numbers := func(since time.Time) (numbers []int) {
		found, err := forge.Recent(t.Context(), stale, since)
		check(t, err)
		for _, activity := range found {
			numbers = append(numbers, activity.Number)
		}
		return numbers
	}
	equal(t, "nothing new", numbers(time.Now().Add(time.Hour)), nil)
	equal(t, "requests", len(wires.Calls())-calls, 1)

	r.Move()
	equal(t, "after a move", numbers(time.Time{}), []int{1})
	found, err := forge.Find(t.Context(), stale.Name)
	check(t, err)
	equal(t, "found by its former name", found, r.Repo())
	heir := r.Create(stale.Name)
	equal(t, "when the name is taken", numbers(time.Time{}), []int{1})
	newPull(heir, "one")
	newPull(heir, "two")
	equal(t, "when the heir has some", numbers(time.Time{}), []int{1})
}

func TestMergeOutlastsABusyGitea(t *testing.T) {
	r, wires := start(t)
	p := newPull(r, "topic")
	wires.Fail(forgerig.Fault{Method: http.MethodPost, Path: "/merge", Status: http.StatusMethodNotAllowed, Body: `{"message": "Please try again later"}`})
	wires.Fail(forgerig.Fault{Method: http.MethodPost, Path: "/merge", Status: http.StatusBadGateway, Handled: true})
	check(t, r.Forge().Merge(t.Context(), r.Repo(), p.Number(), p.Head(), vcs.Rebase))
	equal(t, "state", p.State(), vcs.Merged)
}

func TestAmendedProposalIsKept(t *testing.T) {
	r, _ := start(t)
	proposal := vcs.Proposal{Branch: "fix", Base: "main", From: r.Commit("main", forgerig.Files{"a": "a"}), Title: "Fix", Files: map[string][]byte{"b": []byte("ours")}}
	proposed, err := r.Forge().Propose(t.Context(), r.Repo(), proposal)
	check(t, err)
	amended := r.Pulls()[0].Amend(forgerig.Files{"c": "theirs"})
	equal(t, "has moved", errors.Is(r.Forge().Withdraw(t.Context(), r.Repo(), proposed.Number, amended), vcs.ErrMoved), true)
	equal(t, "files", []string{r.File("fix", "b"), r.File("fix", "c"), r.File("main", "c")}, []string{"ours", "theirs", ""})
}
