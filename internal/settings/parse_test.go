package settings

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func aliasBomb() string {
	file := "x-0: &a0 {dir: .}\n"
	for i := range 12 {
		file += fmt.Sprintf("x-%d: &a%[1]d {<<: [%s]}\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return file + "roots: [*a12]"
}

func TestProblems(t *testing.T) {
	for _, tc := range []struct{ file, want string }{
		{"- envs/prod", "1: the file must hold keys and values"},
		{"Engine: tofu", `1: unknown key "Engine": did you mean engine?`},
		{"projects: []", `1: unknown key "projects": did you mean roots?`},
		{"version: 3", `1: unknown key "version": the keys here are engine, verify, ignore, roots`},
		{"workspace: a", `1: unknown key "workspace": it belongs in an entry of roots`},
		{"roots:\n- dir: a\n  ignore: b", `3: unknown key "ignore": it belongs at the top level`},
		{"engine: tofu\nengine: tofu", `2: "engine" is already set on line 1`},
		{"engine: tofu\n---\nverify: off", "2: a second YAML document"},
		{"engine: ./tofu", `1: "./tofu" is not an engine`},
		{"engine: [tofu]", "1: engine needs plain text"},
		{"verify: 10", `1: "10" is not a share`},
		{"verify: -1%", `1: "-1%" is not a share`},
		{"verify: NaN", `1: "NaN" is not a share`},
		{"roots:\n# - a", "1: roots has no value"},
		{"roots:\n- workspace: a", "2: this root has no dir"},
		{"roots: ['']", "1: dir has an empty value"},
		{"roots: a/../../b", `1: "../b" is outside the repository`},
		{"roots: /a", `1: "/a" is an absolute path`},
		{`roots: C:\a`, `1: "C:\\a" is an absolute path`},
		{`roots: "envs\test"`, `1: "envs\test" has an invisible character`},
		{"roots: caf\xe9", `1: "caf�" has a character that cannot be read`},
		{"roots: " + strings.Repeat("a", 2000), "1: this path is too long"},
		{"ignore: a, b", `1: "a, b" looks like several paths`},
		{"ignore: '!a'", `1: "!a" is negated`},
		{"ignore: a[", `1: "a[" is not a valid glob`},
		{"ignore: a" + strings.Repeat("{,}", 10), `1: "a{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}" has over 1000 combinations`},
		{"roots: {dir: a, workspace: a/b}", `1: "a/b" is not a workspace name`},
		{"roots: {dir: a, workspace: }", "1: workspace has an empty value"},
		{"roots: {dir: a, workspace: [a]}", "1: workspace takes one name"},
		{"roots: {dir: a, workspaces: []}", "1: workspaces is empty"},
		{"roots: {dir: a, workspace: a, workspaces: b}", "1: this root has both"},
		{"roots: {dir: ., var_files: ../a}", `1: "../a" can lead outside`},
		{"roots: {dir: a, var_files: b/../../../c}", `1: "../../c" can lead outside`},
		{"roots: {dir: a/**, var_files: ../../b}", `1: "../../b" can lead outside`},
		{"roots: {dir: '{a/b,c}', var_files: ../../d}", `1: "../../d" can lead outside`},
		{"roots: {dir: a, var_files: '{env}.tfvars'}", `1: "{env}.tfvars" is not one file's name`},
		{"roots: {dir: a, var_files: '${workspace}'}", `1: "${workspace}" is not one file's name`},
		{"roots: {dir: a, backend_config: ../../b.hcl}", `1: "../../b.hcl" can lead outside`},
		{"roots: {dir: a, backend_config: /b.hcl}", `1: "/b.hcl" is an absolute path`},
		{"roots: {dir: a, backend_config: {key: b}}", "1: backend_config takes a list"},
		{"roots: {dir: a, backend_config: key = b}", "1: this entry of backend_config does not start with a setting's name"},
		{"roots: {dir: a, backend_config: 'key=${workspace}'}", "1: the value of key has a $"},
		{"```yaml\nengine: tofu\n```", "1: the file starts with a Markdown code fence"},
		{"<<: a", "1: << can only merge"},
		{"ignore:\n- a\n- **/b", "3: this is not valid YAML"},
		{"ignore:\n- a\n- *-old", "3: this is not valid YAML"},
		{"roots:\n\t- a", "2: this is not valid YAML"},
		{"&a {<<: *a}", "1: the file nests too deeply"},
		{aliasBomb(), "1: the file nests too deeply, or its aliases expand too far"},
		{strings.Repeat("#", MaxBytes+1), "1: the file is larger than 256 KiB"},
	} {
		_, err := Parse([]byte(tc.file))
		if err == nil || !strings.HasPrefix(err.Error(), FileName+":"+tc.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("Parse(%.80q) = %v\nwant only %s", tc.file, err, tc.want)
		}
	}
}

func TestProblemsAreReportedTogetherAndOnce(t *testing.T) {
	_, err := Parse([]byte(`roots:
  - &first
    dir: a
    var_file: a.tfvars
  - <<: *first
    verify: often
engine: pulumi
`))
	want := `stategraph.yml:4: unknown key "var_file": did you mean var_files?
stategraph.yml:6: "often" is not a share to verify: write off, always, or a share such as 10% or 0.1
stategraph.yml:7: "pulumi" is not an engine: write terraform or tofu`
	if diff := cmp.Diff(want, fmt.Sprint(err)); diff != "" {
		t.Errorf("error (-want +got):\n%s", diff)
	}
}
