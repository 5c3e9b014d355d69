package local

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"stategraph/graphstate"
	"stategraph/internal/report"
	"stategraph/runner"
)

// Plan prints the sliced plan.
func Plan(ctx context.Context, options Options) error {
	if options.StateFile == "" {
		return planFromBackend(ctx, options)
	}
	readState := sync.OnceValues(func() (graphstate.State, error) { return ReadState(options.StateFile) })
	go readState() //nolint:errcheck // meanwhile; the result is taken below
	c, openErr := open(ctx, options)
	if openErr == nil {
		defer c.close()
	}
	state, err := readState()
	if err := cmp.Or(err, openErr); err != nil {
		return err
	}
	_, _, err = c.planAndPrint(ctx, state)
	return err
}

func planFromBackend(ctx context.Context, options Options) error {
	c, err := open(ctx, options)
	if err != nil {
		return err
	}
	defer c.close()
	state, err := c.pullState(ctx)
	if err != nil {
		return err
	}
	_, _, err = c.planAndPrint(ctx, state)
	return err
}

// Apply plans the slice, asks unless approved is set, applies it, and merges the result into the state file.
func Apply(ctx context.Context, options Options, approved bool) error {
	if options.JSON && !approved {
		return errors.New("--json leaves no way to ask for approval: add --auto-approve")
	}
	file, unlock, err := lockState(ctx, options.StateFile, options.Progress)
	if err != nil {
		return err
	}
	defer unlock()
	c, err := open(ctx, options)
	if err != nil {
		return err
	}
	defer c.close()
	slice, plan, err := c.planAndPrint(ctx, file.state)
	if err != nil {
		return err
	}
	// With no changes to ask about, an apply only records new edges and refreshed values.
	if !approved && len(plan.Changes)+len(plan.Vanished) > 0 {
		if err := c.confirm(ctx); err != nil {
			return err
		}
	}
	err = plan.Apply(ctx, c.Progress, func(snapshot graphstate.State) error { return file.merge(snapshot, slice.Scope()) })
	if unrecorded, ok := errors.AsType[*runner.UnrecordedError](err); ok {
		c.keep = true
		return fmt.Errorf("%w\n\n%s may lack objects that this apply made. The engine's last state of the slice, not of the whole root, is in %s",
			err, options.StateFile, unrecorded.StateFile)
	}
	if err != nil {
		return fmt.Errorf("%w\n\nThe apply failed. What it did is recorded in %s", err, options.StateFile)
	}
	return nil
}

func (c *change) confirm(ctx context.Context) error {
	fmt.Fprint(c.Progress, "\nApply these changes? Only \"yes\" goes on: ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(c.In).ReadString('\n') // no input is no approval
		answer <- strings.TrimSpace(line)
	}()
	select {
	case <-ctx.Done():
	case line := <-answer:
		if line == "yes" {
			return nil
		}
	}
	return errors.New("nothing was applied: answer yes, or pass --auto-approve")
}

func (c *change) planAndPrint(ctx context.Context, state graphstate.State) (*runner.Slice, *runner.Plan, error) {
	slice, plan, err := c.plan(ctx, state)
	if err != nil {
		return nil, nil, err
	}
	verification, err := c.verify(ctx, plan, state)
	if err != nil {
		return nil, nil, err
	}
	if c.JSON {
		err = printJSON(c.Out, struct {
			scopeJSON
			ResourceChanges json.RawMessage      `json:"resource_changes"`
			OutputChanges   json.RawMessage      `json:"output_changes"`
			Verification    *runner.Verification `json:"verification,omitempty"`
		}{newScopeJSON(slice), plan.ResourceChanges, plan.OutputChanges, verification})
	} else {
		_, err = io.WriteString(c.Out, report.NewPlan(slice, plan, verification).Terminal())
	}
	if err == nil && verification != nil && len(verification.Misses) > 0 {
		err = errMiss
	}
	return slice, plan, err
}

type scopeJSON struct {
	Write []graphstate.Node `json:"write"`
	Read  []graphstate.Node `json:"read"`
	Whole *string           `json:"whole"`
	// Only lists the instances of each node that is not taken with all of them.
	Only map[graphstate.Node][]graphstate.Part `json:"only,omitempty"`
}

func newScopeJSON(slice *runner.Slice) scopeJSON {
	scope := scopeJSON{Write: append([]graphstate.Node{}, slice.Scope().Write...), Read: append([]graphstate.Node{}, slice.Scope().Read...)}
	scope.Only = slice.Scope().Parts
	if whole := slice.Whole(); whole != "" {
		scope.Whole = &whole
	}
	return scope
}

// label names what is taken of a node.
func (s scopeJSON) label(node graphstate.Node) string {
	const shown = 3
	parts, partial := s.Only[node]
	switch {
	case !partial:
		return string(node)
	case len(parts) == 0 || len(parts) > shown:
		return fmt.Sprintf("%s (%d of its instances)", node, len(parts))
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = string(part)
	}
	return strings.Join(names, ", ")
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
