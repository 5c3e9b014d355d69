package workflow

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/access"
	"stategraph/internal/api"
	"stategraph/internal/report"
)

// A run's token lets its engine read the outputs of the roots that are shared with it, for as long as the run
// lasts, and nothing else.
const runTokenPrefix = "sgrun_"

func newRunToken(id int64) string { return fmt.Sprint(runTokenPrefix, id, "_", rand.Text()) }

// IsRunToken reports whether a password has the form of a run's.
func IsRunToken(password string) bool { return strings.HasPrefix(password, runTokenPrefix) }

// outputsEnviron gives a terraform_remote_state its credentials, unless the server passes on others. The engine
// sends them to every http backend, and some refuse what they do not expect, so only a root that may read gets them.
func (x *execution) outputsEnviron(ctx context.Context) ([]string, error) {
	if slices.ContainsFunc(x.Environ, func(entry string) bool { return strings.HasPrefix(entry, "TF_HTTP_PASSWORD=") }) {
		return nil, nil
	}
	rows, _ := x.DB.Query(ctx, `SELECT DISTINCT unnest(shared_with) FROM roots WHERE id <> $1 AND shared_with <> '{}'`, x.run.RootID)
	globs, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || !access.Globs(globs).Match(x.run.root().String()) {
		return nil, err
	}
	return []string{"TF_HTTP_USERNAME=stategraph", "TF_HTTP_PASSWORD=" + x.token}, nil
}

// OutputsForRun returns a root's outputs to the run that has the token.
func (w *Workflow) OutputsForRun(ctx context.Context, token string, name graphstate.Root) (state graphstate.State, err error) {
	number, _, _ := strings.Cut(strings.TrimPrefix(token, runTokenPrefix), "_")
	id, _ := strconv.ParseInt(number, 10, 64) // no run has the id 0
	found, err := selectRuns(ctx, w.DB, `runs.id = $1 AND token_digest = $2 AND status IN ('planning', 'applying')`, id, access.Digest(token))
	if err != nil || len(found) == 0 {
		return state, cmp.Or[error](err, &api.Problem{Status: http.StatusUnauthorized, Message: "the run has ended"})
	}
	reader := found[0]
	var (
		root   store.RootID
		shared []string
	)
	err = w.DB.QueryRow(ctx, `SELECT id, shared_with FROM roots WHERE name = $1 AND version > 0`, name.String()).Scan(&root, &shared)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return state, err
	}
	refusal := ""
	if !access.Globs(shared).Match(reader.root().String()) {
		refusal = report.Code(name.String()) + " has no state here yet, or does not share its outputs with this root. " + howToShare(shellWord(name.String()), reader)
	}
	// The read is noted before it is made, so that no change of the outputs can fall between the two.
	_, err = w.DB.Exec(ctx, `INSERT INTO run_reads VALUES ($1, $2, $3) ON CONFLICT (run_id, root) DO UPDATE SET refusal = $3`, id, name.String(), refusal)
	if err != nil || refusal != "" {
		return state, cmp.Or[error](err, &api.Problem{Status: http.StatusForbidden, Message: name.String() + " does not share its outputs with this run's root"})
	}
	if state, err = w.Store.Outputs(ctx, w.DB, root); err != nil {
		return state, err
	}
	// The engine forgets that an output of another root is sensitive.
	return state, cmp.Or(w.Store.Learn(ctx, w.DB, reader.RootID, state, nil), store.Audit(ctx, w.DB, store.Entry{
		Actor: fmt.Sprint("run:", id), Action: "outputs.read", Root: name.String(), Detail: "for " + reader.root().String(),
	}))
}

func howToShare(source string, reader run) string {
	return "An admin can allow that with " + report.Code("stategraph state share "+source+" --add "+shellWord(reader.root().String())) + "."
}

// explainReads adds why the engine was refused some outputs. It does not show the server's answer itself.
func (x *execution) explainReads(ctx context.Context, cause error) error {
	rows, _ := x.DB.Query(ctx, `SELECT refusal FROM run_reads WHERE run_id = $1 AND refusal <> '' ORDER BY root LIMIT 10`, x.run.ID)
	refusals, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if len(refusals) == 0 && strings.Contains(cause.Error(), "HTTP remote state endpoint requires auth") {
		refusals = []string{"If that state is a root on this server, it does not share its outputs with this one. " + howToShare("ROOT", x.run)}
		_, err = x.DB.Exec(ctx, `INSERT INTO run_reads VALUES ($1, '', $2) ON CONFLICT DO NOTHING`, x.run.ID, refusals[0])
	}
	x.run.Result.Notes = append(x.run.Result.Notes, refusals...)
	return err
}
