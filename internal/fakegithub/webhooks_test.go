package fakegithub_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"stategraph/internal/fakegithub"
)

func names(deliveries []fakegithub.Delivery) (names []string) {
	for _, d := range deliveries {
		names = append(names, d.Event+" "+d.Action)
	}
	return names
}

// receive points the webhooks at a server that reports the ID of each.
func (r *rig) receive() <-chan string {
	received := make(chan string, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		received <- req.Header.Get("X-GitHub-Delivery")
		w.WriteHeader(http.StatusAccepted)
	}))
	r.t.Cleanup(receiver.Close)
	r.SetWebhookURL(receiver.URL)
	return received
}

func TestSubscribedEventsArriveInOrder(t *testing.T) {
	r := start(t, allPermissions, `["pull_request", "issue_comment"]`)
	received := r.receive()
	_, err := r.pull.Push(map[string]string{"more.tf": "x"})
	check(t, err)
	r.expect(201, r.token(""), "POST", comments, `{"body": "By the bot."}`)
	check(t, r.pull.Close())

	want := []string{"pull_request synchronize", "issue_comment created", "pull_request closed"}
	if got := names(r.Deliveries()); !slices.Equal(got, want) {
		t.Fatalf("webhooks = %q, want %q", got, want)
	}
	check(t, r.WaitFor(t.Context(), func() bool { return r.Deliveries()[2].Status == http.StatusAccepted }))
	for _, d := range r.Deliveries() {
		if got := <-received; got != d.ID {
			t.Errorf("received %s in place of %s %s", got, d.Event, d.Action)
		}
	}
}

func TestHeldWebhooksCanBeDroppedAndRepeated(t *testing.T) {
	r := start(t, allPermissions, `["pull_request"]`)
	received := r.receive()
	r.HoldWebhooks()
	check(t, r.pull.Close())
	check(t, r.pull.Reopen())
	reopened := r.TakeWebhooks()[1]
	for range 2 {
		if status, err := r.Deliver(reopened); status != http.StatusAccepted {
			t.Fatalf("Deliver = %d, %v", status, err)
		}
	}
	check(t, r.pull.Close())
	if got, want := []string{<-received, <-received, <-received}, []string{reopened.ID, reopened.ID, r.Deliveries()[2].ID}; !slices.Equal(got, want) {
		t.Errorf("received %v, want %v", got, want)
	}

	r.SetWebhookURL("") // back to the manifest's, which is not an address on this machine
	if _, err := r.Deliver(reopened); !strings.Contains(fmt.Sprint(err), "only sent to this machine") {
		t.Errorf("error = %v", err)
	}
}

func TestFailNext(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	token := r.token("")
	r.FailNext("POST", "/comments", 500, false)
	r.FailNext("POST", "/comments", 502, true)
	r.expect(200, token, "GET", comments, "")
	r.expect(500, token, "POST", comments, `{"body": "never written"}`)
	r.expect(502, token, "POST", comments, `{"body": "reply lost"}`)
	r.expect(201, token, "POST", comments, `{"body": "fine"}`)
	if got := r.pull.Comments(); len(got) != 2 || got[0].Body != "reply lost" {
		t.Errorf("comments = %+v", got)
	}
}

func TestWaitForEndsWithItsContext(t *testing.T) {
	r := startEmpty(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := r.WaitFor(ctx, func() bool { return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
