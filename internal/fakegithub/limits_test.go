package fakegithub_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const comments = repoAPI + "/issues/1/comments"

func TestPaging(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	for range 130 {
		check(t, r.pull.Comment("ada", "Hello."))
	}
	token := r.token("")
	for query, want := range map[string]struct {
		items int
		more  bool
	}{"": {30, true}, "?per_page=500": {100, true}, "?per_page=100&page=2": {30, false}, "?page=5": {10, false}, "?page=9": {0, false}} {
		got := r.expect(200, token, "GET", comments+query, "")
		items, link := strings.Count(got.body, "Hello."), got.header.Get("Link")
		if items != want.items || strings.Contains(link, `rel="next"`) != want.more {
			t.Errorf("%q: %d items, Link: %s", query, items, link)
		}
	}
}

func TestCommentsCountCharactersAndChecksCountBytes(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	token := r.token("")
	comment := func(body string) string { return fmt.Sprintf(`{"body": %q}`, body) }
	id := r.expect(201, token, "POST", comments, comment(strings.Repeat("é", 65536))).id()
	r.expect(422, token, "POST", comments, comment(strings.Repeat("x", 65537)))
	r.expect(422, token, "PATCH", repoAPI+"/issues/comments/"+id, comment(strings.Repeat("x", 65537)))
	r.expect(422, token, "POST", comments, comment(" "))

	run := func(summary string) string {
		return fmt.Sprintf(`{"name": "c", "head_sha": %q, "output": {"title": "t", "summary": %q}}`, r.pull.Head(), summary)
	}
	r.expect(201, token, "POST", repoAPI+"/check-runs", run(strings.Repeat("x", 65535)))
	r.expect(422, token, "POST", repoAPI+"/check-runs", run(strings.Repeat("é", 32768)))
}

func TestCheckRuns(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	token := r.token("")
	create := func(status int, fields string) answer {
		t.Helper()
		return r.expect(status, token, "POST", repoAPI+"/check-runs", fmt.Sprintf(`{"name": "c", "head_sha": %q, %s}`, r.pull.Head(), fields))
	}
	for _, fields := range []string{`"status": "completed"`, `"conclusion": "passed"`, `"output": {"title": "t"}`, `"head_sha": "main"`} {
		create(422, fields)
	}
	id := create(201, `"conclusion": "success"`).id()
	r.expect(200, token, "PATCH", repoAPI+"/check-runs/"+id, `{"status": "in_progress"}`)
	if run, _ := r.pull.Check(); run.Status != "completed" {
		t.Errorf("a completed run started again: %+v", run)
	}
	_, err := r.pull.Push(map[string]string{"more.tf": "x"})
	check(t, err)
	if run, ok := r.pull.Check(); ok {
		t.Errorf("the new head has a check: %+v", run)
	}
}

func TestRateLimits(t *testing.T) {
	for name, tc := range map[string]struct {
		method       string
		pause        time.Duration // between calls, to stay under the other limits
		pauseEvery   int
		limit        int
		status       int
		header, text string
		wait         time.Duration
	}{
		"writes a minute": {"POST", 0, 1, 80, 403, "Retry-After", "secondary", time.Minute},
		"writes an hour":  {"POST", time.Minute, 80, 500, 403, "Retry-After", "secondary", time.Hour},
		"points a minute": {"GET", 0, 1, 900, 429, "Retry-After", "secondary", time.Minute},
		"calls an hour":   {"GET", time.Minute, 900, 5000, 403, "X-Ratelimit-Reset", "API rate limit", time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, allPermissions, `[]`)
			token, ok := r.token(""), map[string]int{"GET": 200, "POST": 201}[tc.method]
			for i := 1; i <= tc.limit; i++ {
				r.expect(ok, token, tc.method, comments, `{"body": "x"}`)
				if i%tc.pauseEvery == 0 {
					r.Advance(tc.pause)
				}
			}
			// The limit is the installation's, so a new token does not help.
			got := r.expect(tc.status, r.token(""), tc.method, comments, `{"body": "x"}`)
			if got.header.Get(tc.header) == "" || !strings.Contains(got.body, tc.text) {
				t.Errorf("refused with %v %s", got.header, got.body)
			}
			r.Advance(tc.wait)
			r.expect(ok, r.token(""), tc.method, comments, `{"body": "x"}`)
		})
	}
}
