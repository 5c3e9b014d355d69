package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/pgtest"
)

// largeFile is laid out as the engine writes built-in resources. Most have two dependencies.
func largeFile(b *testing.B, size int) []byte {
	b.Helper()
	resources := make([]string, size)
	for i := range resources {
		value := fmt.Sprintf(`{"value":{"name":"r%d","size":%[1]d},"type":["object",{"name":"string","size":"number"}]}`, i)
		resources[i] = fmt.Sprintf(`{"mode":"managed","type":"terraform_data","name":"r%d","provider":"provider[\"terraform.io/builtin/terraform\"]",`+
			`"instances":[{"schema_version":0,"attributes":{"id":%q,"input":%s,"output":%[3]s,"triggers_replace":null},`+
			`"sensitive_attributes":[],"identity_schema_version":0,"dependencies":["terraform_data.r0","terraform_data.r%d"]}]}`,
			i, noise(36), value, i/10)
	}
	state, err := graphstate.Split([]byte(`{"version":4,"lineage":"l","resources":[` + strings.Join(resources, ",") + `]}`))
	check(b, err)
	return []byte(file(b, state))
}

// BenchmarkImport goes from a file's bytes to committed rows, beside a COPY of the objects into a table with no index.
func BenchmarkImport(b *testing.B) {
	ctx, text := b.Context(), largeFile(b, 20000)
	var importing, copying time.Duration
	for b.Loop() {
		db := pgtest.Pool(b)
		_, err := db.Exec(ctx, `CREATE TABLE plain (LIKE objects)`)
		check(b, err)

		start := time.Now()
		state, err := graphstate.Split(text)
		check(b, err)
		_, err = store.Import(ctx, db, infra, state, store.ImportOptions{})
		check(b, err)
		importing += time.Since(start)

		start, digest := time.Now(), make([]byte, 32)
		columns := []string{"root_id", "node", "kind", "address", "deposed", "digest", "resource", "body", "since"}
		_, err = db.CopyFrom(ctx, pgx.Identifier{"plain"}, columns, pgx.CopyFromSlice(len(state.Objects), func(i int) ([]any, error) {
			o := state.Objects[i]
			return []any{int64(1), string(o.Node), string(o.Kind), o.Address, o.Deposed, digest, []byte(o.Resource), []byte(o.Body), int64(1)}, nil
		}))
		check(b, err)
		copying += time.Since(start)
	}
	b.ReportMetric(float64(importing.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(copying.Nanoseconds())/float64(b.N), "ns/COPY")
	b.ReportMetric(float64(importing)/float64(copying), "COPYs/op")
}

func BenchmarkSplitAndSummarise(b *testing.B) {
	text := largeFile(b, 10000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		state, err := graphstate.Split(text)
		check(b, err)
		_, err = state.Summaries()
		check(b, err)
	}
}
