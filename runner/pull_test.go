package runner_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/graphstate"
	"stategraph/runner"
)

// stateNamed needs a provider that cannot be installed.
func stateNamed(lineage string) string {
	return `{"version": 4, "terraform_version": "1.5.0", "serial": 7, "lineage": "` + lineage + `", "outputs": {}, "resources": [{
		"mode": "managed", "type": "absent_thing", "name": "a", "provider": "provider[\"localhost/test/absent\"]",
		"instances": [{"schema_version": 0, "attributes": {"id": "a", "big": 12345678901234567890123}}]}]}` + "\n"
}

// serveStates is an http backend and a Consul server, which has workspaces. Any write or lock fails the test.
func serveStates(t *testing.T, states map[string]string) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, isConsul := strings.CutPrefix(r.URL.Path[1:], "v1/kv/")
		_, password, _ := r.BasicAuth()
		switch state, exists := states[key]; {
		case r.Method != http.MethodGet:
			t.Errorf("the backend was sent %s %s", r.Method, r.URL)
			w.WriteHeader(http.StatusForbidden)
		case password != "" && password != "right":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Query().Has("keys"):
			_ = json.NewEncoder(w).Encode(slices.Collect(maps.Keys(states)))
		case !exists:
			w.WriteHeader(http.StatusNotFound)
		case isConsul:
			_ = json.NewEncoder(w).Encode([]map[string]any{{"Key": key, "Value": []byte(state)}})
		default:
			fmt.Fprint(w, state)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

// pull also checks that the checkout stays as it is, and that nothing is left behind.
func (r *root) pull(backendConfig ...string) ([]byte, error) {
	r.Helper()
	config, scratch := r.load(), r.TempDir()
	before := r.files()
	file, err := config.PullState(r.Context(), scratch, backendConfig)
	if diff := cmp.Diff(before, r.files()); diff != "" {
		r.Errorf("the checkout changed:\n%s", diff)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		r.Errorf("%v is left in the scratch folder", left)
	}
	return file, err
}

func (r *root) wantState(lineage string, backendConfig ...string) {
	r.Helper()
	file, err := r.pull(backendConfig...)
	r.must(err)
	state, err := graphstate.Split(file)
	r.must(err)
	if state.Lineage != lineage || state.Serial != 7 || !strings.Contains(string(file), "12345678901234567890123") {
		r.Errorf("want the state %s, got:\n%s", lineage, file)
	}
}

func (r *root) wantNoState(backendConfig ...string) {
	r.Helper()
	if file, err := r.pull(backendConfig...); !errors.Is(err, runner.ErrNoState) || file != nil {
		r.Errorf("want ErrNoState, got %v and %q", err, file)
	}
}

func backendFile(name, block string) string {
	return "-- app/" + name + " --\nterraform {\n" + block + "\n}\n"
}

func TestPullLocalState(t *testing.T) {
	const (
		workspaces = "\n  workspace_dir = \"../states\"\n}"
		resource   = "-- app/main.tf --\nresource \"absent_thing\" \"a\" {}\n"
	)
	for name, tc := range map[string]struct{ files, own, prod string }{
		"no backend":     {"", "app/terraform.tfstate", "app/terraform.tfstate.d/prod"},
		"an empty block": {backendFile("b.tf", `backend "local" {}`), "app/terraform.tfstate", "app/terraform.tfstate.d/prod"},
		"paths, beside a stale state": {
			backendFile("b.tf", "backend \"local\" {\n  path = \"../own.json\""+workspaces) + "-- app/terraform.tfstate --\n" + stateNamed("stale"),
			"own.json", "states/prod",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, func(t *testing.T, engine string) {
				r := newRoot(t, engine, resource+tc.files+"-- "+tc.own+" --\n"+stateNamed("own")+"-- "+tc.prod+"/terraform.tfstate --\n"+stateNamed("prod"))
				file, err := r.pull()
				if r.must(err); string(file) != stateNamed("own") {
					t.Errorf("want the file's own bytes, got:\n%s", file)
				}
				r.Workspace = "prod"
				r.wantState("prod")
				r.Workspace = "missing"
				r.wantNoState()
			})
		})
	}
}

func TestPullUsesTheBackendInEffectAndInstallsNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		url := serveStates(t, map[string]string{"own": stateNamed("own"), "other": stateNamed("other"), "cut": `{"version": 4, "ser`}).URL
		r := newRoot(t, engine, backendFile("main.tf", `
required_providers {
  absent = { source = "localhost/test/absent" }
}
backend "local" {}`)+`
variable "unset" {}
-- app/override.tf.json --
{"terraform": {"backend": {"http": {"address": "`+url+`/own", "lock_address": "`+url+`/own"}}}}
-- app/.terraform.lock.hcl --
provider "localhost/test/absent" { version = "1.0.0" }
-- other.hcl --
address = "`+url+`/other"
-- app/terraform.tfstate --
`+stateNamed("stale"))
		r.wantState("own")
		r.wantState("other", "../other.hcl")
		r.wantState("own", filepath.Join(r.Top, "other.hcl"), "address="+url+"/own")
		r.wantNoState("address=" + url + "/missing")
		_, err := r.pull("address=" + url + "/cut")
		if r.wantError(err, "cannot read the state"); errors.Is(err, runner.ErrNoState) {
			t.Error("a damaged state counts as none")
		}
		r.Workspace = "prod"
		r.wantNoState()
	})
}

func TestPullNeitherCreatesAWorkspaceNorTakesAnother(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		const blank = `{"version": 4, "serial": 1, "lineage": "new", "outputs": {}, "resources": []}`
		for _, states := range []map[string]string{
			{"app": stateNamed("own")},
			{"app": stateNamed("own"), "app-env:prod": stateNamed("prod"), "app-env:new": blank},
		} {
			address := serveStates(t, states).Listener.Addr().String()
			r := newRoot(t, engine, backendFile("main.tf", "backend \"consul\" {\n  path = \"app\"\n  address = \""+address+"\"\n}"))
			r.wantState("own")
			for _, r.Workspace = range []string{"missing", "new"} {
				r.wantNoState()
			}
			if r.Workspace = "prod"; len(states) > 1 {
				r.wantState("prod")
			}
		}
	})
}

func TestPullAsInitialized(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		const empty = `{"version": 4, "serial": 7, "lineage": "prod", "outputs": {}, "resources": []}`
		address := serveStates(t, map[string]string{"app-env:prod": empty}).Listener.Addr().String()
		r := newRoot(t, engine, backendFile("main.tf", `backend "consul" { address = "`+address+`" }`))
		r.run("init -backend-config=path=app")
		pull := func(workspace string) ([]byte, error) {
			r.Workspace = workspace
			return r.load().PullStateAsInitialized(t.Context(), t.TempDir())
		}
		file, err := pull("prod")
		if r.must(err); r.split(string(file)).Lineage != "prod" {
			t.Errorf("want the state prod, got:\n%s", file)
		}
		if _, err := pull("missing"); !errors.Is(err, runner.ErrNoState) {
			t.Errorf("want ErrNoState, got %v", err)
		}
		for _, edited := range []string{"", "terraform {\n  backend \"local\" {}\n}\n"} {
			r.write("app/main.tf", edited)
			_, err = pull("prod")
			r.wantError(err, "Backend initialization required")
		}
	})
}

func TestPullFollowsOpenTofusVariables(t *testing.T) {
	t.Parallel()
	url := serveStates(t, map[string]string{"app/eu/blue": stateNamed("own")}).URL
	r := newRoot(t, "tofu", backendFile("main.tf", `backend "http" { address = "${local.server}/${local.name}" }`)+`
variable "region" {}
variable "server" {}
variable "unset" {}
locals {
  server = var.server
  name   = "${basename(abspath(path.module))}/${var.region}/${local.colour}"
  colour = trimspace(file("../colour"))
  other  = terraform_data.a.id
}
resource "terraform_data" "a" {}
-- colour --
blue
-- app/eu.tfvars --
region = "eu"
unset  = "not needed"
`)
	r.VarFiles, r.stock.Env = []string{"eu.tfvars"}, []string{"TF_VAR_server=" + url}
	r.wantState("own")
}

func TestPullQuotesNoCredentials(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		server := serveStates(t, nil)
		closed := httptest.NewServer(nil)
		closed.Close()
		for _, tc := range []struct{ settings, given, want string }{
			{settings: `password = ["hunter2"]`, want: "app/main.tf line"},
			{settings: `pasword = "hunter2"`, want: "pasword"},
			{given: "broken.hcl", want: "app/broken.hcl line 1"},
			{given: "password=hunter2", settings: `username = "me"`, want: "requires auth"},
			{given: "address=http://me:hunter2@" + closed.Listener.Addr().String() + "/a?sig=hunter2", settings: "retry_max = 0", want: "refused"},
		} {
			r := newRoot(t, engine, backendFile("main.tf", "backend \"http\" {\n  address = \""+server.URL+"\"\n"+tc.settings+"\n}")+`
-- app/broken.hcl --
password = "hunter2" oops
`)
			_, err := r.pull(strings.Fields(tc.given)...)
			if r.wantError(err, tc.want); strings.Contains(err.Error(), "hunter2") || errors.Is(err, runner.ErrNoState) {
				t.Errorf("%+v gives:\n%v", tc, err)
			}
		}
	})
}

func TestPullRefusesToGuess(t *testing.T) {
	t.Parallel()
	r := newRoot(t, "terraform", "-- app/main.tf --\n-- app/terraform.tfstate --\n"+stateNamed("stale"))
	_, err := r.pull("path=other")
	r.wantError(err, "no backend block")

	r.write("app/main.tf", "terraform {\n  backend \"local\" {\n")
	_, err = r.pull()
	r.wantError(err, "app/main.tf cannot be read")

	r.write("app/main.tf", "terraform {\n  backend \"local\" {}\n}\n")
	r.must(os.Symlink(filepath.Join(checkoutOf(t, "-- a.hcl --\n").Top, "a.hcl"), filepath.Join(r.stock.Dir, "link.hcl")))
	_, err = r.pull("link.hcl")
	r.wantError(err, "leads outside the checkout")

	r.stock.Env = []string{"TF_CLI_ARGS_init=-backend-config=path=other"}
	_, err = r.pull()
	r.wantError(err, "TF_CLI_ARGS_init passes -backend-config")
}
