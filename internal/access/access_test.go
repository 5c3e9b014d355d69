package access_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"stategraph/internal/access"
	"stategraph/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestAGlobMeansTheSameInGoAndInSQL(t *testing.T) {
	db := pgtest.Pool(t)
	roots := []string{"acme/infra", "acme/infra:Prod", "acme/infra:envs/prod@eu", "acme/infra-old", "acme/a_b", "acme/a.b", `acme/x:100%\`, "other/infra"}
	for pattern, want := range map[string][]string{
		"*":                    roots,
		"Acme/Infra":           {"acme/infra"},
		"acme/infra:.@default": {"acme/infra"},
		"ACME/infra:*":         {"acme/infra:Prod", "acme/infra:envs/prod@eu"},
		"*prod*":               {"acme/infra:envs/prod@eu"},
		"*/infra":              {"acme/infra", "other/infra"},
		"acme/a_*":             {"acme/a_b"},
		"acme/a.*":             {"acme/a.b"},
		`*%\`:                  {`acme/x:100%\`},
		"*|*":                  nil,
	} {
		globs, err := access.ParseGlobs([]string{pattern})
		if err != nil {
			t.Fatal(err)
		}
		var inGo []string
		for _, root := range roots {
			if globs.Match(root) {
				inGo = append(inGo, root)
			}
		}
		rows, _ := db.Query(t.Context(), `SELECT root FROM unnest($1::text[]) AS root WHERE root LIKE ANY ($2)`, roots, globs.Like())
		inSQL, err := pgx.AppendRows([]string(nil), rows, pgx.RowTo[string])
		if diff := cmp.Diff(want, inGo) + cmp.Diff(want, inSQL); diff != "" || err != nil || globs.All() != (pattern == "*") {
			t.Errorf("%s: %v\n%s", pattern, err, diff)
		}
	}
}

func TestPatternsThatCouldMatchNothingAreRefused(t *testing.T) {
	for _, pattern := range []string{"", "infra", "acme/*@default", "acme/*\n*", strings.Repeat("*a", 9)} {
		if globs, err := access.ParseGlobs([]string{pattern}); err == nil {
			t.Errorf("%q was taken as %q", pattern, globs)
		}
	}
}
