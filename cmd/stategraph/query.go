package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stategraph/internal/api"
	"stategraph/internal/client"
	"stategraph/internal/sqlquery"
	"stategraph/internal/table"
)

func newQueryCommand() *cobra.Command {
	const short = "Run a SELECT over the views resources, edges, outputs, changes, runs and locks; - reads it from standard input"
	return newRemote("query SQL", short, 1, 1, func(ctx context.Context, r *remote, args []string) error {
		sql := args[0]
		if sql == "-" {
			text, err := io.ReadAll(io.LimitReader(transform.NewReader(r.InOrStdin(), unicode.BOMOverride(unicode.UTF8.NewDecoder())), sqlquery.MaxSQLBytes+1))
			if sql = string(text); err != nil {
				return err
			}
		}
		answer, err := client.Do[api.Table](ctx, r.server, r.request(http.MethodPost, "query", api.Query{SQL: sql}))
		if err == nil {
			err = r.printTable(answer)
		}
		if err == nil && answer.Cut != "" { // a script must not take a part for the whole
			err = fmt.Errorf("the answer was cut at %s: add a condition, or page with ORDER BY, LIMIT and OFFSET", answer.Cut)
		}
		return err
	}).tabular().Command
}

func (r *remote) printTable(answer api.Table) error {
	if r.asJSON {
		return r.printJSON(asObjects(answer))
	}
	rows := make([][]string, len(answer.Rows))
	for i, row := range answer.Rows {
		for _, value := range row {
			rows[i] = append(rows[i], cell(value))
		}
	}
	if r.asCSV {
		return table.CSV(r.OutOrStdout(), answer.Columns, rows)
	}
	return table.Aligned(r.OutOrStdout(), answer.Columns, rows)
}

// asObjects keeps the order of the columns, and numbers those whose name is taken.
func asObjects(answer api.Table) []json.RawMessage {
	var names []string
	for _, column := range answer.Columns {
		name := column
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprint(column, "_", n)
		}
		names = append(names, name)
	}
	objects := make([]json.RawMessage, len(answer.Rows))
	for i, row := range answer.Rows {
		members := make([][]byte, len(row))
		for j, value := range row {
			name, _ := json.Marshal(names[j]) // a string always encodes
			members[j] = slices.Concat(name, []byte(":"), value)
		}
		objects[i] = slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
	}
	return objects
}
