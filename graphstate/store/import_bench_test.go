package store_test

import (
	"fmt"
	"strings"
	"testing"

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

// BenchmarkImport goes from a file's bytes to committed rows.
func BenchmarkImport(b *testing.B) {
	text := largeFile(b, 20000)
	for b.Loop() {
		b.StopTimer()
		db := pgtest.Pool(b)
		states := open(b, db)
		b.StartTimer()
		state, err := graphstate.Split(text)
		check(b, err)
		_, err = states.Import(b.Context(), db, infra, state, store.ImportOptions{})
		check(b, err)
	}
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
