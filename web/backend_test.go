package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheBackendRefusesWhatWouldLoseState(t *testing.T) {
	s := newSite(t)
	s.expect(http.StatusOK, adminToken, "POST /api/v1/runs/1/cancel", "")
	next := stateFile(3, "huge")
	for _, step := range []struct {
		line, body string
		status     int
		says       string
	}{
		{"POST /state/acme/infra", stateFile(2, "stale"), 409, "has changed since"},
		{"POST /state/acme/infra", stateFile(4, "never read"), 409, "has changed since"},
		{"POST /state/acme/infra", strings.Replace(next, `"lineage":"l"`, `"lineage":"other"`, 1), 409, "another lineage"},
		{"POST /state/acme/infra", next[:len(next)/2], 400, "cut short"},
		{"POST /state/acme/infra", `{"serial":3,"lineage":"l","encrypted_data":"AA=="}`, 400, "encrypted"},
		{"POST /state/acme/infra?ID=a", next, 409, "was taken away"},
		{"LOCK /state/acme/infra", `{"ID":"a","Who":"ada@laptop"}`, 200, ""},
		{"LOCK /state/acme/infra", `{"ID":"a"}`, 200, ""},
		{"LOCK /state/acme/infra", `{"ID":"b"}`, 423, "ada@laptop"},
		{"UNLOCK /state/acme/infra", `{"ID":"b"}`, 423, "ada@laptop"},
		{"POST /state/acme/infra", next, 409, "holds locks"},
		{"POST /state/acme/infra?ID=b", next, 409, "was taken away"},
		{"POST /state/acme/infra?ID=a", stateFile(1, "stale"), 409, "has changed since"},
		{"PUT /api/v1/state?root=acme/infra&replace=true", next, 409, "holds locks"},
		{"POST /api/v1/state/rollback?root=acme/infra&to=1", "", 409, "holds locks"},
		{"GET /api/v1/locks", "", 200, `"run":null,"pull":null,"actor":"token:admin","granted":true,"whole":true`},
		{"UNLOCK /state/acme/infra", "", 200, ""},
		{"GET /api/v1/audit?limit=1", "", 200, "lock.force"},
		{"POST /state/acme/infra?ID=a", next, 409, "was taken away"},
		{"GET /api/v1/roots", "", 200, `"version":2,"serial":2`},

		// Two engines share a token, and both have read the serial 2.
		{"GET /state/acme/infra", "", 200, ""},
		{"POST /state/acme/infra", next, 200, ""},
		{"POST /state/acme/infra", next, 200, ""},
		{"POST /state/acme/infra", stateFile(3, "second"), 409, "has changed since"},
		{"POST /state/acme/infra", stateFile(4, "second"), 409, "has changed since"},
		{"GET /state/acme/infra", "", 200, "huge"},
		{"POST /state/acme/infra", stateFile(4, "fresh"), 200, ""},

		{"GET /state/acme/new:envs/prod@eu", "", 204, ""},
		{"PUT /api/v1/state?root=acme/copy&trial=true", next, 200, ""},
		{"GET /state/acme/copy", "", 409, "on trial"},
		{"LOCK /state/acme/copy", `{"ID":"a"}`, 423, "on trial"},
		{"POST /state/acme/copy", stateFile(4, "later"), 409, "on trial"},
	} {
		if answer := s.expect(step.status, adminToken, step.line, step.body); !strings.Contains(answer, step.says) {
			t.Errorf("%s was answered with %s, want %q", step.line, answer, step.says)
		}
	}
	damaged, answer := s.request(adminToken, "POST /state/acme/infra", next), httptest.NewRecorder()
	damaged.Header.Set("Content-MD5", "1B2M2Y8AsgTpgAmY7PhCfg==")
	if s.ServeHTTP(answer, damaged); answer.Code != http.StatusBadRequest {
		t.Errorf("a body that does not match its checksum got the status %d", answer.Code)
	}
}
