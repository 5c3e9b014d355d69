package describe_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/internal/api"
	"stategraph/internal/describe"
	"stategraph/internal/rig"
)

// tangledState has every kind of name and key, in modules of every kind.
func tangledState() ([]byte, error) {
	type fields = map[string]any
	var resources []fields
	for _, module := range []string{
		"", "module.a", "module.a-b", "module.a_b", "module.n[2]", "module.n[10]", `module.k["a"]`, `module.k["a b"]`,
		"module.a.module.z", "module.a-b.module.c", "module.n[2].module.y", "module.n[10].module.x",
	} {
		add := func(mode, kind, name string, keys ...any) {
			var instances []fields
			for _, key := range keys {
				instances = append(instances, fields{"index_key": key, "attributes": fields{}})
			}
			resources = append(resources, fields{
				"module": module, "mode": mode, "type": kind, "name": name, "provider": `provider["terraform.io/builtin/terraform"]`, "instances": instances,
			})
		}
		add("data", "z", "z", nil)
		add("managed", "t", "a", nil, 2, 10, "10", "2")
		add("managed", "t", "a-b", "a", "a b", "a!", "B", "é", `a"`, "a\n", "a#", "${x}", "$z", "")
		add("managed", "t_u", "a", nil)
	}
	return json.Marshal(fields{"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "l", "resources": resources})
}

func TestSortIsTheEnginesOrder(t *testing.T) {
	state, err := tangledState()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range rig.Engines {
		t.Run(name, func(t *testing.T) {
			engine := rig.Engine{Name: name, Dir: t.TempDir()}
			if err := os.WriteFile(filepath.Join(engine.Dir, "terraform.tfstate"), state, 0o600); err != nil {
				t.Fatal(err)
			}
			listed, err := engine.Run(t.Context(), "state", "list")
			if err != nil || len(listed) == 0 {
				t.Fatalf("the engine listed nothing: %v", err)
			}
			var want []api.Resource
			for address := range strings.Lines(string(listed)) {
				mode := map[bool]string{true: "data", false: "managed"}[strings.Contains(address, "data.")]
				want = append(want, api.Resource{Address: strings.TrimSpace(address), Mode: mode})
			}
			var got []api.Resource
			for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(want)) {
				got = append(got, want[i])
			}
			describe.Sort(got)
			if diff := cmp.Diff(want, got, cmp.Transformer("address", func(r api.Resource) string { return r.Address })); diff != "" {
				t.Errorf("the order differs (-want +got):\n%s", diff)
			}
		})
	}
}
