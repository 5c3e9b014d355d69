package local

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/internal/report"
	"stategraph/runner"
)

// impact is what a change reaches, and why.
type impact struct {
	Changed []runner.Edit `json:"changed"`
	scopeJSON
	Why map[graphstate.Node]runner.Reason `json:"why"`
}

// Impact prints what a change reaches, in the format text, json, mermaid or dot. It runs no plan.
func Impact(ctx context.Context, options Options, format string) error {
	if !slices.Contains([]string{"text", "json", "mermaid", "dot"}, format) {
		return fmt.Errorf("--format %q is unknown: use text, json, mermaid or dot", format)
	}
	c, err := open(ctx, options)
	if err != nil {
		return err
	}
	defer c.close()
	if err := c.head.Problems(); err != nil {
		return err
	}
	outline, err := c.outline()
	if err != nil {
		return err
	}
	diff := runner.Compare(c.base, c.head)
	sliceOptions := c.sliceOptions()
	sliceOptions.Everything = true // there is no plan to show less
	slice := c.head.Slice(diff, outline, sliceOptions)
	found := impact{Changed: append([]runner.Edit{}, diff.Edits()...), scopeJSON: newScopeJSON(slice), Why: map[graphstate.Node]runner.Reason{}}
	for _, node := range found.Write {
		found.Why[node] = slice.Reason(node)
	}
	var text string
	switch {
	case format == "json" || c.JSON:
		return printJSON(c.Out, found)
	case format == "mermaid":
		text = found.picture(slice).mermaid()
	case format == "dot":
		text = found.picture(slice).dot()
	default:
		text = found.text()
	}
	_, err = io.WriteString(c.Out, text)
	return err
}

func (c *change) outline() (graphstate.Outline, error) {
	if c.StateFile == "" {
		return c.base.AssumedOutline(), nil
	}
	state, err := ReadState(c.StateFile)
	if err != nil {
		return graphstate.Outline{}, err
	}
	return state.Outline()
}

func (i impact) text() string {
	if len(i.Changed)+len(i.Write) == 0 {
		return "No node changed.\n"
	}
	var out strings.Builder
	if i.Whole != nil {
		fmt.Fprintf(&out, "The whole root is planned: %s.\n\n", *i.Whole)
	}
	fmt.Fprintf(&out, "Changed (%d)\n", len(i.Changed))
	for _, edit := range i.Changed {
		fmt.Fprintf(&out, "  %s: %s\n", edit.Node, strings.TrimSuffix(edit.Verb+" at "+edit.Where, " at "))
	}
	fmt.Fprintf(&out, "\nWrites (%d)\n", len(i.Write))
	for _, node := range i.Write {
		fmt.Fprintf(&out, "  %s: %s\n", i.label(node), report.Why(i.Why[node], func(text string) string { return text }))
	}
	fmt.Fprintf(&out, "\nReads (%d)\n", len(i.Read))
	for _, node := range i.Read {
		fmt.Fprintf(&out, "  %s\n", i.label(node))
	}
	return out.String()
}
