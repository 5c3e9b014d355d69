// Package web is the server's HTTP face: webhooks, the JSON API, the set-up page and health checks.
package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stategraph/internal/forges"
	"stategraph/internal/workflow"
)

// Config is what the routes need.
type Config struct {
	DB         *pgxpool.Pool
	Workflow   *workflow.Workflow
	Forges     *forges.Registry
	AdminToken string
	PublicURL  string // with no slash at the end; "" if not given
	Repos      []string
	Log        *slog.Logger
}

type server struct{ Config }

// New returns the server's routes.
func New(config Config) http.Handler {
	s := server{config}
	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.Use(middleware.Recover(), middleware.SecureWithConfig(middleware.SecureConfig{
		ContentTypeNosniff: "nosniff", ReferrerPolicy: "no-referrer",
		ContentSecurityPolicy: "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
	}))

	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET("/readyz", s.ready)
	e.GET("/metrics", echo.WrapHandler(promhttp.Handler()))
	e.POST("/webhooks/:forge", s.receiveWebhook)

	api := e.Group("/api/v1", middleware.KeyAuthWithConfig(middleware.KeyAuthConfig{
		Validator: func(token string, _ echo.Context) (bool, error) { return s.isAdmin(token), nil },
		ErrorHandler: func(error, echo.Context) error {
			return echo.NewHTTPError(http.StatusUnauthorized, "the token is missing or wrong: set STATEGRAPH_TOKEN to the server's admin token")
		},
	}))
	api.GET("/state", s.exportState)
	api.PUT("/state", s.importState)

	e.GET("/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "setup") })
	e.GET("/setup", s.showSetup, middleware.BasicAuthWithConfig(middleware.BasicAuthConfig{
		Realm:     "Stategraph: the password is the admin token",
		Validator: func(_, password string, _ echo.Context) (bool, error) { return s.isAdmin(password), nil },
	}))
	e.GET("/setup/github/done", s.finishSetup)
	return e
}

func (s server) isAdmin(token string) bool {
	given, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.AdminToken))
	return subtle.ConstantTimeCompare(given[:], want[:]) == 1
}

func (s server) ready(c echo.Context) error {
	if err := s.DB.Ping(c.Request().Context()); err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the database does not answer")
	}
	return c.String(http.StatusOK, "ok\n")
}

// answerError tells the caller only what was meant for them, and logs the rest.
func (s server) answerError(err error, c echo.Context) {
	answer, meant := errors.AsType[*echo.HTTPError](err)
	if !meant {
		s.Log.Error("a request failed", "route", c.Path(), "error", err)
		answer = echo.NewHTTPError(http.StatusInternalServerError, "the server failed; its log says why")
	}
	c.Echo().DefaultHTTPErrorHandler(answer, c)
}
