package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/client"
	"stategraph/internal/keyfile"
)

func newTokenCommand() *cobra.Command {
	var asked api.NewToken
	create := newRemote("create NAME --role ROLE --root GLOB", "Make a token, and print it once", 1, 1, func(ctx context.Context, r *remote, args []string) error {
		asked.Name = args[0]
		token, err := client.Do[api.Token](ctx, r.server, r.request(http.MethodPost, "tokens", asked))
		if err != nil {
			return err
		}
		return r.say(token, token.Secret)
	})
	create.Flags().StringVar(&asked.Role, "role", "reader", "reader, operator, state or admin")
	create.Flags().StringArrayVar(&asked.Roots, "root", nil, "the roots that it is for, as a `glob` such as 'acme/*' or '*'; repeatable")
	create.Flags().StringVar(&asked.Expires, "expires", "", "after this `duration`, or never (default 90d)")

	listed := newRemote("list", "List tokens", 0, 0, func(ctx context.Context, r *remote, _ []string) error {
		return list(ctx, r, "tokens", view[api.Token]{header: "name role roots created_by expires_at revoked_at", row: func(t api.Token) []any {
			return []any{t.Name, t.Role, t.Roots, t.CreatedBy, t.ExpiresAt, t.RevokedAt}
		}})
	}).listing(0)
	revoke := newRemote("revoke NAME", "End a token at once", 1, 1, func(ctx context.Context, r *remote, args []string) error {
		return r.tell(ctx, http.MethodDelete, "tokens/"+url.PathEscape(args[0]))
	})
	return newGroup("token", "Make, list and revoke tokens", create.Command, listed.Command, revoke.Command)
}

func newAuditCommand() *cobra.Command {
	return newRemote("audit", "List every write and raw read, the latest first", 0, 0, func(ctx context.Context, r *remote, _ []string) error {
		return list(ctx, r, "audit", view[api.AuditEntry]{header: "at actor action root detail", row: func(e api.AuditEntry) []any {
			return []any{e.At, e.Actor, e.Action, e.Root, e.Detail}
		}})
	}).listing(100).pass(
		"since", sinceUsage, "until", untilUsage, "root", rootsUsage, "actor", "by this `person` or token", "action", "only this `action`, such as 'state.*'",
	).Command
}

func newKeyCommand() *cobra.Command {
	fresh := &cobra.Command{
		Use: "new", Short: "Print a fresh key, to add to the end of every server's key file", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return printLines(command.OutOrStdout(), keyfile.New())
		},
	}
	rotate := newRemote("rotate", "Encrypt everything with the last key in the server's key file", 0, 0, func(ctx context.Context, r *remote, _ []string) error {
		rotation, err := client.Do[store.Rotation](ctx, r.server, r.request(http.MethodPost, "keys/rotate", nil))
		if err != nil {
			return err
		}
		text := fmt.Sprintf("Encrypted %d values anew. The database now needs only the key with the id %s; earlier backups still need theirs.", rotation.Values, rotation.Key)
		if rotation.Values == 0 {
			text = fmt.Sprintf("Everything already is encrypted with the last key, whose id is %s. To change it, first add one from `stategraph key new`.", rotation.Key)
		}
		return r.say(rotation, text)
	})
	return newGroup("key", "Change the key that state is encrypted with", fresh, rotate.Command)
}
