package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func rootOf(c echo.Context) (graphstate.Root, error) {
	root, err := graphstate.ParseRoot(c.QueryParam("root"))
	if err != nil {
		return root, echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	return root, nil
}

func (s server) exportState(c echo.Context) error {
	name, err := rootOf(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	root, err := store.Find(ctx, s.DB, name)
	if errors.Is(err, store.ErrNoRoot) || err == nil && root.Version == 0 {
		return echo.NewHTTPError(http.StatusNotFound, name.String()+" has no state here: check the name, which is owner/repo[:dir][@workspace]")
	} else if err != nil {
		return err
	}
	state, err := store.Export(ctx, s.DB, root.ID)
	if err != nil {
		return err
	}
	file, err := state.Join()
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, file)
}

func (s server) importState(c echo.Context) error {
	name, err := rootOf(c)
	if err != nil {
		return err
	}
	state, err := s.stateToImport(c, name)
	if err != nil {
		return err
	}
	options := store.ImportOptions{Replace: c.QueryParam("replace") == "true", Actor: "admin"}
	root, err := s.Workflow.Import(c.Request().Context(), name, state, options)
	switch {
	case errors.Is(err, store.ErrHasState):
		return echo.NewHTTPError(http.StatusConflict, name.String()+" already has a different state: export it first if you want a copy, then pass --replace")
	case errors.Is(err, store.ErrBusy):
		return echo.NewHTTPError(http.StatusConflict, "a run holds locks in "+name.String()+": try again when it has ended")
	case err != nil:
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"root": name.String(), "serial": root.Serial, "instances": state.Instances()})
}

// stateToImport takes an empty state only when asked for one by name, never for an empty body.
func (s server) stateToImport(c echo.Context, name graphstate.Root) (graphstate.State, error) {
	if c.QueryParam("empty") == "true" {
		root, err := store.Ensure(c.Request().Context(), s.DB, name)
		return graphstate.State{Header: root.Header}, err
	}
	body, err := readBody(c, graphstate.MaxFileBytes)
	if err != nil {
		return graphstate.State{}, err
	}
	state, err := graphstate.Split(body)
	if err != nil {
		return state, echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	return state, nil
}
