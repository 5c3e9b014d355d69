package gitea

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"stategraph/vcs"
)

// These are the answers that the tests' own Gitea never gives.

const testToken = "secret-token"

var testAccount = vcs.Account{Token: func() string { return testToken + "\n" }, WebhookSecret: "secret"}

func serve(t *testing.T, handler http.HandlerFunc) *forge {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &forge{web: server.URL, account: testAccount}
}

func TestBaseURL(t *testing.T) {
	for given, want := range map[string]string{
		"git.example.com": "https://git.example.com", "http://example.com/git/api/v1/\n": "http://example.com/git",
		"": "", "ssh://example.com": "", "https://bot:" + testToken + "@example.com": "", "https://example.com/?a": "",
	} {
		forge, err := New(given, testAccount)
		if (err != nil) != (want == "") || err == nil && forge.Site("a/b").Pulls != want+"/a/b/pulls/" || strings.Contains(fmt.Sprint(err), testToken) {
			t.Errorf("%q: %+v, %v", given, forge, err)
		}
	}
}

func TestStrangeAnswers(t *testing.T) {
	for _, tc := range []struct {
		status     int
		body, want string
	}{
		{200, "<html>Sign in</html>", "is not Gitea's API"},
		{401, `{"message": "no token ` + testToken + `"}`, "wrong or has expired"},
		{500, `{"message": "no token ` + testToken + `"}`, "500: no token <token>"},
	} {
		_, err := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(tc.status)
			fmt.Fprint(w, tc.body)
		}).Find(t.Context(), "acme/infra")
		if text := fmt.Sprint(err); !strings.Contains(text, tc.want) || strings.Contains(text, testToken) || errors.Is(err, vcs.ErrNotFound) {
			t.Errorf("%d: %v", tc.status, err)
		}
	}
}

func TestNullIsNoPull(t *testing.T) {
	forge := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/pulls") {
			fmt.Fprint(w, "null")
		} else {
			fmt.Fprint(w, `{"id": 1, "full_name": "acme/infra", "permissions": {"push": true}}`)
		}
	})
	if found, err := forge.Pull(t.Context(), vcs.Repo{ID: 1}, 7); err == nil || errors.Is(err, vcs.ErrNotFound) {
		t.Errorf("read %+v, %v", found, err)
	}
	if made, err := (pulls{session{client: forge.client()}}).Create(t.Context(), vcs.Proposal{}); err == nil {
		t.Errorf("made %+v", made)
	}
}

func TestPages(t *testing.T) {
	const total = 2 * pageSize
	for name, tc := range map[string]struct {
		size, hidden    int
		counts, ignores bool
	}{
		"a page of hidden ones":   {size: pageSize, hidden: pageSize, counts: true},
		"a site with small pages": {size: 7, counts: true},
		"no total":                {size: pageSize},
		"no paging":               {size: total, ignores: true},
	} {
		forge := serve(t, func(w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.FormValue("page"))
			if tc.ignores {
				page = 1
			}
			if tc.counts {
				w.Header().Set("X-Total-Count", strconv.Itoa(total))
			}
			var items []string
			for id := max((page-1)*tc.size, tc.hidden); id < min(page*tc.size, total); id++ {
				items = append(items, fmt.Sprintf(`{"id": %d}`, id))
			}
			fmt.Fprintf(w, "[%s]", strings.Join(items, ","))
		})
		if found, err := all[entity](t.Context(), forge.client(), "/things"); len(found) != total-tc.hidden {
			t.Errorf("%s: %d, %v", name, len(found), err)
		}
	}
}
