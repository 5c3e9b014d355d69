package web

import (
	"errors"

	"stategraph/graphstate/store"
	"stategraph/internal/access"
	"stategraph/internal/api"
)

func (s server) listTokens(c call) error { return c.answer(s.tokens.List(c.ctx(), c.paging)) }

func (s server) createToken(c call) error {
	var asked api.NewToken
	if err := c.readJSON(&asked); err != nil {
		return err
	}
	return c.answer(s.tokens.Create(c.ctx(), c.caller, asked))
}

func (s server) revokeToken(c call) error {
	return c.done(s.tokens.Revoke(c.ctx(), c.caller, c.Param("name")), "Revoked %s.", c.Param("name"))
}

func (s server) share(c call) error {
	var asked api.Sharing
	if err := c.readJSON(&asked); err != nil {
		return err
	}
	with, err := access.ParseGlobs(asked.With)
	if err != nil {
		return err
	}
	root, err := s.stored(c)
	if err != nil {
		return err
	}
	return c.answer(api.Sharing{With: with}, s.Workflow.Share(c.ctx(), root, with, c.caller.Name))
}

func (s server) rotateKey(c call) error {
	if err := store.Audit(c.ctx(), s.DB, store.Entry{Actor: c.caller.Name, Action: "key.rotate"}); err != nil {
		return err
	}
	rotation, err := s.Store.Rotate(c.ctx(), s.DB)
	if errors.Is(err, store.ErrNoKey) {
		return api.Conflict("%v", err)
	}
	return c.answer(rotation, err)
}
