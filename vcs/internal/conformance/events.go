package conformance

import (
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"stategraph/vcs"
)

// events reads the new webhooks, and returns those that are not ignored.
func events(t *testing.T, d Driver) (found []vcs.Event) {
	t.Helper()
	forge, seen := d.Forge(), map[string]bool{"": true}
	for _, hook := range d.Webhooks() {
		event, err := forge.Event(hook.Header, hook.Body)
		check(t, err)
		again, err := forge.Event(hook.Header, hook.Body)
		check(t, err)
		equal(t, "a redelivery", again, event)
		if seen[event.Delivery] {
			t.Errorf("the delivery ID %q is empty or was used before", event.Delivery)
		}
		seen[event.Delivery] = true
		if event.Kind != vcs.Ignored {
			found = append(found, event)
		}
	}
	return found
}

func testEvents(t *testing.T, d Driver) {
	expect := func(step string, want ...vcs.Event) {
		t.Helper()
		for i := range want {
			want[i].Repo = d.Repo()
		}
		equal(t, step, events(t, d), want, cmpopts.IgnoreFields(vcs.Event{}, "Delivery", "Actor", "Comment"),
			cmpopts.SortSlices(func(a, b vcs.Event) bool { return a.Kind < b.Kind }))
	}
	d.Webhooks()
	d.Commit("release", "release.tf")
	expect("push to another branch")
	d.Commit("main", "new.tf")
	expect("push to main", vcs.Event{Kind: vcs.DefaultMoved})

	p := newPull(d, "topic")
	changed := vcs.Event{Kind: vcs.PullChanged, Pull: p.Number()}
	expect("open", changed)
	p.Push("more.tf")
	expect("push", changed)
	p.Close()
	p.Reopen()
	expect("close and reopen", changed, changed)
	p.Retarget("release")
	p.Retarget("main")
	expect("retarget and back", changed, changed)
	p.Merge("squash")
	expect("merge", changed, vcs.Event{Kind: vcs.DefaultMoved})

	p.Comment("reviewer", "stategraph apply\r\n")
	got := events(t, d)
	want := vcs.Event{Kind: vcs.Commented, Repo: d.Repo(), Pull: p.Number(), Actor: "reviewer", Comment: vcs.Comment{Body: "stategraph apply\r\n"}}
	equal(t, "comment", got, []vcs.Event{want}, cmpopts.IgnoreFields(want, "Delivery", "Comment.ID", "Comment.At"))
	if len(got) == 1 && (got[0].Comment.ID == 0 || got[0].Comment.At.IsZero()) {
		t.Errorf("the comment has no ID or no time: %+v", got[0].Comment)
	}
}

func testOwnWrites(t *testing.T, d Driver) {
	p := newPull(d, "topic")
	head := p.Push("more.tf")
	d.Webhooks()
	putComment(t, d, p, vcs.Note{Key: "plan", Body: "stategraph plan"})
	putComment(t, d, p, vcs.Note{Key: "plan", Body: "stategraph apply"})
	check(t, d.Forge().PutCheck(t.Context(), d.Repo(), vcs.Check{Commit: head, State: vcs.Passed, Title: "Done"}))
	equal(t, "events", events(t, d), nil)
}

func testUnsigned(t *testing.T, d Driver) {
	d.Commit("main", "new.tf")
	if _, err := d.Forge().Event(http.Header{}, d.Webhooks()[0].Body); !errors.Is(err, vcs.ErrUnsigned) {
		t.Errorf("error = %v", err)
	}
}
