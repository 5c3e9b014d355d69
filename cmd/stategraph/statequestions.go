package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"stategraph/internal/api"
	"stategraph/internal/describe"
)

// fetchAt returns the instances at any of the addresses, in the engine's order. Like the engine, it refuses an
// address that has none.
func fetchAt(ctx context.Context, r *remote, addresses []string) ([]api.Resource, error) {
	if len(addresses) == 0 {
		addresses = []string{""}
	}
	all := []api.Resource{}
	for _, address := range addresses {
		r.query.Set("address", address)
		found, err := fetch[api.Resource](ctx, r, "resources")
		if err != nil {
			return nil, err
		} else if len(found) == 0 && address != "" && !r.query.Has("id") {
			return nil, fmt.Errorf("%s has no resource at %s: see `stategraph state list %[1]s`", r.query.Get("root"), address)
		}
		all = append(all, found...)
	}
	describe.Sort(all)
	return slices.CompactFunc(all, func(a, b api.Resource) bool { return a.Address == b.Address && a.Deposed == b.Deposed }), nil
}

func newListCommand() *cobra.Command {
	return newOnRoot("list ROOT [ADDRESS...]", "List the addresses in a root's state", 0, 1000, func(ctx context.Context, r *remote, args []string) error {
		found, err := fetchAt(ctx, r.briefUnlessJSON(), args)
		if err != nil {
			return err
		}
		addresses := resourceView
		addresses.text = func(found []api.Resource) string {
			lines := make([]string, len(found))
			for i, resource := range found {
				lines[i] = resource.Address
			}
			return strings.Join(slices.Compact(lines), "\n")
		}
		return addresses.print(r, found)
	}).tabular().pass("at", "as of "+momentUsage, "id", "only those with this cloud `id`").Command
}

func newShowCommand() *cobra.Command {
	return newOnRoot("show ROOT ADDRESS", "Show a resource, with its secrets masked", 1, 1, func(ctx context.Context, r *remote, args []string) error {
		found, err := fetchAt(ctx, r, args)
		if err != nil {
			return err
		}
		return view[api.Resource]{header: "root address type id attributes", text: describe.Resources, row: func(r api.Resource) []any {
			return append(resourceView.row(r), r.Attributes)
		}}.print(r, found)
	}).tabular().pass("at", "as of "+momentUsage).Command
}

func newHistoryCommand() *cobra.Command {
	return newOnRoot("history ROOT ADDRESS", "List the changes of a resource, the latest first", 1, 1, func(ctx context.Context, r *remote, args []string) error {
		r.query.Set("address", args[0])
		return list(ctx, r, "changes", changeView)
	}).listing(0).pass("since", sinceUsage, "until", untilUsage).Command
}

func newVersionsCommand() *cobra.Command {
	return newOnRoot("versions ROOT", "List the versions of a root's state, the latest first", 0, 0, func(ctx context.Context, r *remote, _ []string) error {
		return list(ctx, r, "versions", view[api.Version]{header: "version at source actor pull run commit", row: func(v api.Version) []any {
			return []any{v.Version, v.At, v.Source, v.Actor, v.Pull, v.Run, v.Commit}
		}})
	}).listing(100).Command
}

func newDiffCommand() *cobra.Command {
	const short = "Show what differs in a root between two versions or times; TO defaults to now"
	return newOnRoot("diff ROOT FROM [TO]", short, 1, 2, func(ctx context.Context, r *remote, args []string) error {
		r.query["from"], r.query["to"] = args[:1], args[1:]
		return list(ctx, r, "diff", view[api.Difference]{header: "address action changed before after", text: describe.Differences, row: func(d api.Difference) []any {
			return []any{d.Address, d.Action, d.Changed, d.Before, d.After}
		}})
	}).listing(0).Command
}
