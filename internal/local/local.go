// Package local runs impact, plan, apply and drift on a plain checkout and a state file, with no server.
package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner"
)

// Options are what the user gave on the command line.
type Options struct {
	Dir       string
	Base      string // a git ref, or the same root in another checkout
	StateFile string // with none, plan reads through the backend
	Engine    string
	Workspace string
	VarFiles  []string
	Replace   []string
	Full      bool
	Verify    bool
	JSON      bool
	Environ   []string

	BackendConfig  []string
	CacheDir       string
	StockProviders bool

	In            io.Reader
	Out, Progress io.Writer
}

// change is a root before and after an edit.
type change struct {
	Options
	base, head *runner.Config
	scratch    string
	keep       bool // scratch holds the only copy of some state
}

func open(ctx context.Context, options Options) (c *change, err error) {
	scratch, err := os.MkdirTemp("", "stategraph-")
	if err != nil {
		return nil, err
	}
	options.Replace = slices.Clone(options.Replace) // load rewrites it
	c = &change{Options: options, scratch: scratch}
	if err := c.load(ctx); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *change) load(ctx context.Context) error {
	for i, text := range c.Replace {
		address, err := graphstate.ParseAddress(text)
		if err != nil {
			return fmt.Errorf("--replace: %w", err)
		}
		c.Replace[i] = address.String()
	}
	base, head, err := c.sources(ctx)
	if err != nil {
		return err
	}
	if err := c.loadHead(ctx, head); err != nil {
		return err
	}
	c.base, err = c.head.LoadBase(ctx, base, filepath.Join(c.scratch, "base-data"))
	return err
}

func (c *change) loadHead(ctx context.Context, head runner.Source) (err error) {
	if c.head, err = runner.Load(ctx, head); err == nil && !c.head.Exists() {
		return fmt.Errorf("%s has no Terraform files: run the command in a root module, or name one as the last argument", filepath.Join(head.Top, head.Dir))
	}
	return err
}

func (c *change) close() {
	for _, config := range []*runner.Config{c.base, c.head} {
		if config != nil {
			config.Close()
		}
	}
	if !c.keep {
		_ = os.RemoveAll(c.scratch) // the system clears its temporary folder in time
	}
}

func (c *change) sliceOptions() runner.Options {
	options := runner.Options{Replace: slices.Clone(c.Replace)}
	if c.Full {
		options.Whole = "--full was given"
	}
	return options
}

// plan plans the slice, and again for as long as it has to widen.
func (c *change) plan(ctx context.Context, state graphstate.State) (*runner.Slice, *runner.Plan, error) {
	outline, err := state.Outline()
	if err != nil {
		return nil, nil, err
	}
	diff, options := runner.Compare(c.base, c.head), c.sliceOptions()
	for {
		slice := c.head.Slice(diff, outline, options)
		if !slice.Empty() {
			fmt.Fprintf(c.Progress, "Planning with %d of %d stored resources.\n", state.Slice(slice.Scope()).Instances(), outline.Instances())
		}
		plan, err := slice.Plan(ctx, state, c.scratch)
		if err != nil || plan.Widen == nil {
			return slice, plan, err
		}
		options = *plan.Widen
	}
}

var errMiss = errors.New("the sliced plan differs from the full plan: use --full for this change, and please report it")

func (c *change) verify(ctx context.Context, plan *runner.Plan, state graphstate.State) (*runner.Verification, error) {
	if !c.Verify {
		return nil, nil
	}
	fmt.Fprintln(c.Progress, "Verifying against the full plan.")
	verification, err := plan.Verify(ctx, c.base, state, c.scratch)
	return &verification, err
}
