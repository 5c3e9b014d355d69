package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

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

// BenchmarkImport goes from a file's bytes to committed rows. It reports that as a multiple of a COPY of the
// objects into a table like theirs, and into one with no index or check.
func BenchmarkImport(b *testing.B) {
	text := largeFile(b, 20000)
	var importing, like, bare time.Duration
	for b.Loop() {
		db, start := pgtest.Pool(b), time.Now()
		state, err := graphstate.Split(text)
		check(b, err)
		_, err = store.Import(b.Context(), db, infra, state, store.ImportOptions{})
		check(b, err)
		importing += time.Since(start)
		like += timeCopy(b, db, `CREATE TABLE copied (LIKE objects INCLUDING ALL)`, state.Objects)
		bare += timeCopy(b, db, `DROP TABLE copied; CREATE TABLE copied (LIKE objects)`, state.Objects)
	}
	b.ReportMetric(float64(importing.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(importing)/float64(like), "COPYs/op")
	b.ReportMetric(float64(importing)/float64(bare), "bare-COPYs/op")
}

func timeCopy(b *testing.B, db *pgxpool.Pool, create string, objects []graphstate.Object) time.Duration {
	b.Helper()
	_, err := db.Exec(b.Context(), create)
	check(b, err)
	start, digest := time.Now(), make([]byte, 32)
	columns := []string{"root_id", "node", "kind", "address", "deposed", "digest", "resource", "body", "since"}
	_, err = db.CopyFrom(b.Context(), pgx.Identifier{"copied"}, columns, pgx.CopyFromSlice(len(objects), func(i int) ([]any, error) {
		o := objects[i]
		return []any{int64(1), string(o.Node), string(o.Kind), o.Address, o.Deposed, digest, []byte(o.Resource), []byte(o.Body), int64(1)}, nil
	}))
	check(b, err)
	return time.Since(start)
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
