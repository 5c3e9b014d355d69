package fakegithub_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"stategraph/internal/fakegithub"
	"stategraph/vcs/github"
)

const (
	allPermissions = `{"checks": "write", "contents": "read", "issues": "read", "pull_requests": "write"}`
	repoAPI        = "/api/v3/repos/acme/infra"
	gitRefs        = "/acme/infra.git/info/refs?service=git-upload-pack"
)

func manifest(permissions, events string) string {
	return fmt.Sprintf(`{"name": "Test", "url": "http://127.0.0.1", "redirect_url": "http://127.0.0.1/done",
		"hook_attributes": {"url": "unset"}, "default_permissions": %s, "default_events": %s}`, permissions, events)
}

// rig is a server with one App, one repository and one pull request, spoken to in plain HTTP.
type rig struct {
	*fakegithub.Server
	t    *testing.T
	app  github.App
	repo *fakegithub.Repo
	pull *fakegithub.Pull
}

func startEmpty(t *testing.T) *rig {
	t.Parallel()
	server, err := fakegithub.Start(t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	return &rig{Server: server, t: t}
}

func start(t *testing.T, permissions, events string) *rig {
	r := startEmpty(t)
	var err error
	r.repo, err = r.CreateRepo("acme/infra", map[string]string{"README": "hello"})
	check(t, err)
	r.pull = r.open(fakegithub.PullOptions{Branch: "topic"}, "topic.tf", "x")
	r.app, err = r.CreateApp([]byte(manifest(permissions, events)))
	check(t, err)
	return r
}

func (r *rig) open(options fakegithub.PullOptions, file, content string) *fakegithub.Pull {
	r.t.Helper()
	_, err := r.repo.Commit(options.Branch, options.Base, map[string]string{file: content})
	check(r.t, err)
	pull, err := r.repo.OpenPull(options)
	check(r.t, err)
	return pull
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (a answer) field(name string) any {
	var fields map[string]any
	_ = json.Unmarshal([]byte(a.body), &fields) // what is not an object has no fields
	return fields[name]
}

func (a answer) id() string { return fmt.Sprintf("%.0f", a.field("id")) }

// send makes one request, following no redirect. Headers are pairs of a name and a value.
func (r *rig) send(auth, method, path, body string, headers ...string) answer {
	r.t.Helper()
	req, err := http.NewRequestWithContext(r.t.Context(), method, r.URL()+path, strings.NewReader(body))
	check(r.t, err)
	req.Header.Set("Authorization", auth)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	check(r.t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	check(r.t, err)
	return answer{resp.StatusCode, resp.Header, string(text)}
}

func (r *rig) expect(status int, auth, method, path, body string, headers ...string) answer {
	r.t.Helper()
	got := r.send(auth, method, path, body, headers...)
	if got.status != status {
		r.t.Fatalf("%s %s %.80s: %d %.200s; want %d", method, path, body, got.status, got.body, status)
	}
	return got
}

// jwt signs valid claims, but for the changes given. A nil value removes a claim.
func (r *rig) jwt(method jwt.SigningMethod, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"iss": fmt.Sprint(r.app.ID), "iat": in(-time.Minute), "exp": in(9 * time.Minute)}
	for name, value := range changes {
		if claims[name] = value; value == nil {
			delete(claims, name)
		}
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM(r.app.PrivateKey)
	check(r.t, err)
	signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
	check(r.t, err)
	return "Bearer " + signed
}

func in(d time.Duration) int64 { return time.Now().Add(d).Unix() }

func (r *rig) askForToken(status int, scope string) answer {
	r.t.Helper()
	auth := r.jwt(jwt.SigningMethodRS256, nil)
	installation := r.expect(http.StatusOK, auth, "GET", repoAPI+"/installation", "").id()
	return r.expect(status, auth, "POST", "/api/v3/app/installations/"+installation+"/access_tokens", scope)
}

func (r *rig) token(scope string) string {
	r.t.Helper()
	return fmt.Sprint("token ", r.askForToken(http.StatusCreated, scope).field("token"))
}

// basic turns the Authorization header of a token into the one that git sends.
func basic(user, token string) string {
	req := http.Request{Header: http.Header{}}
	req.SetBasicAuth(user, strings.TrimPrefix(token, "token "))
	return req.Header.Get("Authorization")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
