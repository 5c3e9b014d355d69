package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"stategraph/internal/api"
	"stategraph/internal/client"
	"stategraph/internal/table"
)

// remote is a command that calls the server at STATEGRAPH_URL.
type remote struct {
	*cobra.Command
	server        *client.Client
	query         url.Values
	asJSON, asCSV bool
	most          int
}

// newRemote takes from least to most arguments, as use shows them.
func newRemote(use, short string, least, most int, run func(ctx context.Context, r *remote, args []string) error) *remote {
	r := &remote{query: url.Values{}}
	r.Command = &cobra.Command{
		Use: use, Short: short, Long: short + ".\n\nIt calls the server at STATEGRAPH_URL with STATEGRAPH_TOKEN. A root is owner/repo[:dir][@workspace].",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) < least || len(args) > most {
				return fmt.Errorf("write `%s`", strings.TrimSuffix(command.UseLine(), " [flags]"))
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) (err error) {
			if r.asJSON && r.asCSV {
				return errors.New("choose --json or --csv")
			}
			if r.server, err = client.New(strings.TrimSpace(os.Getenv("STATEGRAPH_URL")), strings.TrimSpace(os.Getenv("STATEGRAPH_TOKEN"))); err != nil {
				return err
			}
			return run(command.Context(), r, args)
		},
	}
	r.Flags().BoolVar(&r.asJSON, "json", false, "print JSON")
	return r
}

// parameter is a flag that goes to the server under its own name.
type parameter struct {
	query      url.Values
	name, kind string
}

func (p parameter) String() string { return "" }
func (p parameter) Type() string   { return p.kind }

func (p parameter) Set(value string) error {
	p.query.Add(p.name, value)
	return nil
}

// pass adds flags for the server, from pairs of a name and its usage.
func (r *remote) pass(pairs ...string) *remote {
	for i := 0; i < len(pairs); i += 2 {
		r.Flags().Var(parameter{r.query, pairs[i], "string"}, pairs[i], pairs[i+1])
	}
	return r
}

func (r *remote) passSwitch(name, usage string) *remote {
	r.Flags().VarPF(parameter{r.query, name, "bool"}, name, "", usage).NoOptDefVal = "true"
	return r
}

func (r *remote) tabular() *remote {
	r.Flags().BoolVar(&r.asCSV, "csv", false, "print CSV")
	return r
}

// listing adds the flags of a list that shows that many items by default, or all for 0.
func (r *remote) listing(most int) *remote {
	r.Flags().IntVar(&r.most, "limit", most, "show at most this `many`; 0 for all")
	return r.tabular()
}

const (
	rootsUsage  = "only the roots that match this `glob`, such as 'acme/infra:envs/*'; repeatable"
	momentUsage = "a `moment`: a version's number, a time, or how long ago, such as 1h"
	sinceUsage  = "from this `time`, or this long ago, such as 1h or 7d"
	untilUsage  = "up to this `time`, or this long ago"
)

func (r *remote) request(method, route string, body any) client.Request {
	return client.Request{Method: method, Route: route, Query: r.query, Body: body}
}

func (r *remote) printJSON(value any) error {
	encoder := json.NewEncoder(r.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// say prints an answer as JSON, or else the text.
func (r *remote) say(answer any, text string) error {
	if r.asJSON {
		return r.printJSON(answer)
	}
	return printLines(r.OutOrStdout(), text)
}

func printLines(out io.Writer, text string) error {
	for line := range strings.Lines(text) {
		if _, err := fmt.Fprintln(out, table.Printable(strings.TrimSuffix(line, "\n"))); err != nil {
			return err
		}
	}
	return nil
}

// tell makes a call that is answered with a message.
func (r *remote) tell(ctx context.Context, method, route string) error {
	answer, err := client.Do[api.Message](ctx, r.server, r.request(method, route, nil))
	if err != nil {
		return err
	}
	return r.say(answer, answer.Message)
}

// view is how a list is printed. Text, if set, is for people in place of the table.
type view[T any] struct {
	header string // the names of the columns, with spaces between them
	row    func(T) []any
	text   func([]T) string
}

func list[T any](ctx context.Context, r *remote, route string, v view[T]) error {
	items, err := fetch[T](ctx, r, route)
	if err != nil {
		return err
	}
	return v.print(r, items)
}

func fetch[T any](ctx context.Context, r *remote, route string) ([]T, error) {
	if r.most < 0 {
		return nil, errors.New("--limit must be 0 or more")
	}
	items, more, err := client.List[T](ctx, r.server, route, r.query, r.most)
	if more && err == nil {
		r.PrintErrf("These are the first %d; --limit 0 shows all.\n", len(items))
	}
	return items, err
}

func (v view[T]) print(r *remote, items []T) error {
	switch {
	case r.asJSON:
		return r.printJSON(items)
	case !r.asCSV && len(items) == 0:
		r.PrintErrln("Nothing found.")
		return nil
	case !r.asCSV && v.text != nil:
		return printLines(r.OutOrStdout(), v.text(items))
	}
	rows := make([][]string, len(items))
	for i, item := range items {
		for _, value := range v.row(item) {
			rows[i] = append(rows[i], cell(value))
		}
	}
	if r.asCSV {
		return table.CSV(r.OutOrStdout(), strings.Fields(v.header), rows)
	}
	return table.Aligned(r.OutOrStdout(), strings.Fields(strings.ToUpper(v.header)), rows)
}

func cell(value any) string {
	switch value := value.(type) {
	case *int64:
		if value != nil {
			return cell(*value)
		}
	case *time.Time:
		if value != nil {
			return cell(*value)
		}
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	case []string:
		return strings.Join(value, ", ")
	case json.RawMessage:
		var text *string
		if json.Unmarshal(value, &text) != nil {
			return string(value)
		} else if text != nil {
			return *text
		}
	default:
		return fmt.Sprint(value)
	}
	return ""
}
