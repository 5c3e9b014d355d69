package web

import (
	"bytes"
	"cmp"
	"crypto/rand"
	_ "embed"
	"errors"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
	"github.com/labstack/echo/v4"

	"stategraph"
	"stategraph/internal/access"
	"stategraph/internal/forges"
	"stategraph/internal/workflow"
	"stategraph/vcs"
	"stategraph/vcs/github"
)

//go:embed setup.html
var setupHTML string

var setupPage = template.Must(template.New("setup").Parse(setupHTML))

// GitHub's own code lasts as long.
const setupTime = time.Hour

type setupView struct {
	Connected             bool
	InstallURL            string
	PublicURL             string
	GuessedURL            bool
	Repos                 []string
	Organization          string
	Manifest, RegisterURL string
}

func (s server) showSetup(e echo.Context) error {
	c, err := s.byPassword(e)
	if err == nil {
		err = s.authorize(c, access.Admin, everyRoot)
	}
	if err != nil {
		return err
	}
	view := setupView{
		PublicURL: cmp.Or(s.PublicURL, c.Scheme()+"://"+c.Request().Host), GuessedURL: s.PublicURL == "",
		Repos: s.Repos, Organization: strings.TrimSpace(c.QueryParam("organization")),
	}
	_, err = s.Forges.Forge(c.ctx(), forges.GitHub)
	switch {
	case err == nil:
		view.Connected = true
		if slug := s.Forges.GitHubSlug(); slug != "" {
			view.InstallURL = github.InstallURL(s.Forges.GitHubURL, slug)
		}
	case errors.Is(err, workflow.ErrNoForge):
		if err := s.offerManifest(&view, c.caller.Name); err != nil {
			return err
		}
	default:
		return err
	}
	var page bytes.Buffer
	if err := setupPage.Execute(&page, view); err != nil {
		return err
	}
	return c.HTMLBlob(http.StatusOK, page.Bytes())
}

func (s server) offerManifest(view *setupView, actor string) error {
	// App names are unique across GitHub.
	manifest, err := github.Manifest(stategraph.AppManifest, view.PublicURL, "Stategraph "+strings.ToLower(rand.Text()[:6]))
	if err != nil {
		return err
	}
	// The state proves, when GitHub sends the browser back, that an admin sent it there.
	claims := jwt.RegisteredClaims{Subject: actor, ExpiresAt: jwt.NewNumericDate(time.Now().Add(setupTime))}
	state, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(s.setupKey())
	view.Manifest, view.RegisterURL = string(manifest), github.RegistrationURL(s.Forges.GitHubURL, view.Organization, state)
	return err
}

func (s server) setupKey() []byte { return []byte("setup " + s.AdminToken) }

func (s server) finishSetup(c echo.Context) error {
	ctx := c.Request().Context()
	key := func(*jwt.Token) (any, error) { return s.setupKey(), nil }
	var claims jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(c.QueryParam("state"), &claims, key, jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name})); err != nil {
		return echo.NewHTTPError(http.StatusUnauthorized, "this link did not come from the set-up page, or is over an hour old: open /setup and start again")
	}
	if _, err := s.Forges.Forge(ctx, forges.GitHub); err == nil {
		return echo.NewHTTPError(http.StatusConflict, forges.ErrConnected.Error()+": see /setup")
	}
	app, err := github.Register(ctx, s.Forges.GitHubURL, c.QueryParam("code"))
	if errors.Is(err, vcs.ErrNotFound) {
		return echo.NewHTTPError(http.StatusBadRequest, "GitHub's code is used up or has expired: delete the new App on GitHub, open /setup and start again")
	} else if err != nil {
		return err
	}
	if err := s.Forges.SaveGitHub(ctx, app, claims.Subject); err != nil {
		return err
	}
	s.Log.Info("connected a GitHub App", "app", app.Slug)
	return c.Redirect(http.StatusFound, github.InstallURL(s.Forges.GitHubURL, app.Slug))
}
