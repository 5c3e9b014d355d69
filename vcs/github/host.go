package github

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v66/github"
)

// host says where one GitHub has its pages and its API.
type host struct {
	web string // with no trailing slash
	api *url.URL
}

func parseHost(baseURL string) (host, error) {
	web := webURL(baseURL)
	api, ok := parseWebURL(web)
	if !ok {
		return host{}, errors.New("the GitHub URL must be like https://github.example.com")
	}
	if isCloud(web) {
		api.Host = "api." + api.Host
		api.Path = "/"
	} else {
		api.Path += "/api/v3/"
	}
	return host{web: web, api: api}, nil
}

// webURL tidies a base URL, forgiving the common slips: no scheme, or the address of the API.
func webURL(baseURL string) string {
	web := cmp.Or(strings.TrimSuffix(strings.TrimRight(baseURL, "/"), "/api/v3"), "github.com")
	if !strings.Contains(web, "://") {
		web = "https://" + web
	}
	if isCloud(web) {
		web = strings.NewReplacer("://api.", "://", "://www.", "://").Replace(strings.ToLower(web))
	}
	return web
}

// isCloud tells the hosts that GitHub runs from an Enterprise Server.
func isCloud(web string) bool {
	_, name, _ := strings.Cut(strings.ToLower(web), "://")
	return name == "github.com" || strings.HasSuffix(name, ".github.com") || strings.HasSuffix(name, ".ghe.com")
}

// parseWebURL accepts an HTTP address that a path can be added to.
func parseWebURL(address string) (*url.URL, bool) {
	u, err := url.Parse(address)
	return u, err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" &&
		u.User == nil && !strings.ContainsAny(address, "?#")
}

// client returns a client for one call. A kept one would remember a rate limit of one installation,
// on our clock; waiting is left to the caller, who is told for how long.
func (h host) client(transport http.RoundTripper) *gh.Client {
	client := gh.NewClient(&http.Client{Transport: transport, Timeout: time.Minute, CheckRedirect: h.checkRedirect})
	client.BaseURL = h.api
	client.UserAgent = "stategraph"
	return client
}

// checkRedirect follows a renamed repository, but never takes credentials to another host.
func (h host) checkRedirect(next *http.Request, via []*http.Request) error {
	if next.URL.Scheme != h.api.Scheme || next.URL.Host != h.api.Host || len(via) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}
