package fakegithub_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

func TestJWT(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	other, err := r.CreateApp([]byte(`{"name": "Other", "url": "http://127.0.0.1"}`))
	check(t, err)
	valid := r.jwt(jwt.SigningMethodRS256, nil)
	r.expect(200, valid, "GET", "/api/v3/app", "")
	r.expect(403, valid, "GET", "/api/v3/app", "", "User-Agent", "")
	r.expect(401, valid, "GET", repoAPI, "")
	r.expect(404, valid, "POST", "/api/v3/app/installations/1/access_tokens", "")
	r.expect(401, r.token(""), "GET", "/api/v3/app", "")
	r.expect(401, r.jwt(jwt.SigningMethodRS512, nil), "GET", "/api/v3/app", "")
	for _, claims := range []jwt.MapClaims{
		{"iss": "1"}, {"iss": other.ClientID}, {"iat": nil}, {"iat": in(time.Minute)},
		{"exp": nil}, {"exp": in(-time.Second)}, {"exp": in(11 * time.Minute)},
	} {
		if got := r.send(r.jwt(jwt.SigningMethodRS256, claims), "GET", "/api/v3/app", ""); got.status != 401 {
			t.Errorf("with %v: %d", claims, got.status)
		}
	}
}

func TestTokenIsLongAndExpires(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	token := r.token("")
	if !strings.HasPrefix(token, "token ghs_") || len(token) < 500 {
		t.Errorf("token = %s", token)
	}
	r.Advance(55 * time.Minute)
	r.expect(200, token, "GET", repoAPI, "")
	r.expect(200, basic("x-access-token", token), "GET", gitRefs, "")
	r.expect(401, basic("someone", token), "GET", gitRefs, "")
	r.expect(401, "", "GET", gitRefs, "")
	r.Advance(5 * time.Minute)
	r.expect(401, token, "GET", repoAPI, "")
	r.expect(401, basic("x-access-token", token), "GET", gitRefs, "")
}

func TestTokenHasOnlyTheManifestsPermissions(t *testing.T) {
	r := start(t, `{"pull_requests": "read"}`, `[]`)
	token := r.token("")
	r.expect(200, token, "GET", repoAPI+"/pulls/1", "")
	r.expect(403, token, "POST", repoAPI+"/issues/1/comments", `{"body": "x"}`)
	r.expect(403, token, "POST", repoAPI+"/check-runs", `{}`)
	r.expect(403, basic("x-access-token", token), "GET", gitRefs, "")
	r.askForToken(422, `{"permissions": {"pull_requests": "write"}}`)
}

func TestNarrowedToken(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	_, err := r.CreateRepo("acme/other", nil)
	check(t, err)
	r.askForToken(422, `{"repository_ids": [1]}`)
	r.expect(403, r.token(`{"permissions": {"contents": "read"}}`), "GET", repoAPI+"/pulls/1", "")

	token := r.token(`{"repositories": ["other"]}`)
	r.expect(200, token, "GET", "/api/v3/repos/acme/other", "")
	r.expect(404, token, "GET", repoAPI, "")
	r.expect(404, basic("x-access-token", token), "GET", gitRefs, "")
	r.repo.SetPublic(true)
	r.expect(200, token, "GET", repoAPI, "")
	r.expect(403, token, "POST", repoAPI+"/issues/1/comments", `{"body": "x"}`)
}

func TestStrangersReadPublicRepositories(t *testing.T) {
	r := start(t, allPermissions, `[]`)
	for public, want := range map[bool]string{false: "none", true: "read"} {
		r.repo.SetPublic(public)
		if got := r.expect(200, r.token(""), "GET", repoAPI+"/collaborators/stranger/permission", "").field("permission"); got != want {
			t.Errorf("public = %v: %v, want %s", public, got, want)
		}
	}
}

func TestManifestForm(t *testing.T) {
	r := startEmpty(t)
	submit := func(status int, manifest string) answer {
		t.Helper()
		form := url.Values{"manifest": {manifest}}.Encode()
		return r.expect(status, "", "POST", "/settings/apps/new", form, "Content-Type", "application/x-www-form-urlencoded")
	}
	for manifest, want := range map[string]string{
		manifest(`{"pull_requests": "write"}`, `["issue_comment"]`): "needs the permission issues",
		manifest(allPermissions, `["installation"]`):                "cannot be subscribed to",
		manifest(`{"checks": "yes"}`, `[]`):                         "not a level",
		`{"name": "Test"}`:                                          "url is missing",
	} {
		if got := submit(422, manifest).body; !strings.Contains(got, want) {
			t.Errorf("refused with %q, want %q", got, want)
		}
	}
	good := manifest(allPermissions, `["issue_comment"]`)
	back, err := url.Parse(submit(302, good).header.Get("Location"))
	check(t, err)
	submit(422, good) // the name is taken
	r.Advance(time.Hour)
	r.expect(404, "", "POST", "/api/v3/app-manifests/"+back.Query().Get("code")+"/conversions", "")
}
