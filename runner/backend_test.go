package runner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/runner/internal/backend"
)

func TestBackendAddress(t *testing.T) {
	t.Parallel()
	http := backendFile("main.tf", `backend "http" { address = "http://a/b" }`)
	for _, tc := range []struct{ files, address string }{
		{files: "-- app/main.tf --\n"},
		{files: backendFile("main.tf", `backend "consul" { address = "a" }`)},
		{files: http, address: "http://a/b"},
		{files: http + backendFile("a_override.tf", `cloud {}`)},
		{files: http + backendFile("a_override.tf", `backend "http" {}`)},
		{files: backendFile("main.tf", `backend "http" { address = "http://${var.host}" }`)},
	} {
		if address := newRoot(t, "tofu", tc.files).load().BackendAddress(); address != tc.address {
			t.Errorf("got %q for:\n%s", address, tc.files)
		}
	}
}

func (r *root) switchBackend(address string) map[string]string {
	r.Helper()
	edited, err := r.load().SwitchBackend(address)
	r.must(err)
	files := map[string]string{}
	for name, content := range edited {
		files[name] = string(content)
	}
	return files
}

func TestSwitchBackendKeepsAllElse(t *testing.T) {
	t.Parallel()
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	r := newRoot(t, "terraform", `
-- app/other.tf --
terraform { required_version = ">= 1" }
-- app/override.tf.json --
{
  "//": "kept",
  "terraform": [{"backend": null}, {
    "cloud": {"organization": "acme"},
    "required_version": ">= 1"
  }]
}
`)
	r.write("app/main.tf", windows("# é\nterraform {\n\t# above\n\tbackend \"s3\" {\n\t\tbucket = \"old\"\n\t} # beside\n}\nlocals   { a=1 }"))
	want := map[string]string{
		"app/main.tf": windows(`# é
terraform {
	# above
	backend "http" {
		address        = "http://a/b"
		lock_address   = "http://a/b"
		unlock_address = "http://a/b"
		username       = "stategraph"
	} # beside
}
locals   { a=1 }`),
		"app/override.tf.json": `{
  "//": "kept",
  "terraform": [{"backend": null}, {
    "backend": {
      "http": {
        "address": "http://a/b",
        "lock_address": "http://a/b",
        "unlock_address": "http://a/b",
        "username": "stategraph"
      }
    },
    "required_version": ">= 1"
  }]
}
`,
	}
	if diff := cmp.Diff(want, r.switchBackend("http://a/b")); diff != "" {
		t.Error(diff)
	}
}

func TestTheEngineAcceptsASwitchedBackend(t *testing.T) {
	const old = `backend "local" { path = "old" }`
	for name, files := range map[string]string{
		"no backend": "-- app/backend.tf --\n-- app/stategraph_backend.tofu --\n",
		"overrides":  backendFile("main.tf", old) + backendFile("override.tf", old),
		"JSON":       "-- app/main.tf.json --\n" + `{"terraform": {"backend": [{"local": {}}]}}`,
		"both kinds": backendFile("main.tf", old) + backendFile("main.tofu", old),
		"one kind":   backendFile("main.tf", old) + "-- app/main.tofu --\n",
	} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, func(t *testing.T, engine string) {
				address := serveStates(t, nil).URL + `/state/a?${b}$${c}"\&%{d}`
				r := newRoot(t, engine, files)
				for name, content := range r.switchBackend(address) {
					r.write(name, content)
				}
				r.run("init -input=false")
				record, _ := backend.ParseRecord([]byte(r.read("app/.terraform/terraform.tfstate")))
				for key, want := range map[string]any{"address": address, "lock_address": address, "unlock_address": address, "username": "stategraph", "password": nil} {
					if record.Config[key] != want {
						t.Errorf("the engine's %s is %v, want %v", key, record.Config[key], want)
					}
				}
				if got := r.load().BackendAddress(); got != address {
					t.Errorf("the address reads back as %q", got)
				}
				if again := r.switchBackend(address); len(again) > 0 {
					t.Errorf("a second switch edits %v", again)
				}
				for name, content := range r.files() {
					if strings.Contains(content, "local") && !strings.Contains(name, ".terraform") {
						t.Errorf("%s still has the old backend", name)
					}
				}
			})
		})
	}
}

func TestSwitchBackendRefusesASharedFile(t *testing.T) {
	t.Parallel()
	r := newRoot(t, "terraform", backendFile("backend.tf", `backend "local" {}`)+"-- db/main.tf --\n")
	r.must(os.Symlink("../app/backend.tf", filepath.Join(r.Top, "db/backend.tf")))
	for _, r.Dir = range []string{"app", "db"} {
		_, err := r.load().SwitchBackend("http://a/b")
		r.wantError(err, "db/backend.tf is a link to app/backend.tf", "a copy of its own")
	}
}
