package local_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// publishRemote commits both sides of the files under remote/, and serves them from a module registry.
func (s *scenario) publishRemote() {
	inRemote := func(name string) (string, bool) { return strings.CutPrefix(name, "remote/") }
	if !slices.ContainsFunc(s.files, func(file txtar.File) bool { _, ok := inRemote(file.Name); return ok }) {
		return
	}
	repository := filepath.Join(s.tmp, "remote")
	for i, version := range []side{base, head} {
		s.write(repository, version, inRemote)
		s.shell(repository, fmt.Sprintf("git init -q --template= && git add -A && git commit -qm release --allow-empty && git tag v%d.0.0", i+1))
	}

	routes := http.NewServeMux()
	routes.HandleFunc("/acme/remote/any/versions", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"modules": [{"versions": [{"version": "1.0.0"}, {"version": "2.0.0"}]}]}`)
	})
	routes.HandleFunc("/acme/remote/any/{version}/download", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Terraform-Get", "git::file://"+repository+"?ref=v"+r.PathValue("version"))
		w.WriteHeader(http.StatusNoContent)
	})
	registry := httptest.NewServer(routes)
	s.Cleanup(registry.Close)

	// A host block stands in for discovery, which alone needs TLS.
	settings := filepath.Join(s.tmp, "cli.tfrc")
	writeFile(s.T, settings, readFile(s.T, cmp.Or(s.variable("TF_CLI_CONFIG_FILE"), os.Getenv("TF_CLI_CONFIG_FILE")))+
		fmt.Sprintf("\nhost \"registry.example.com\" {\n  services = { \"modules.v1\" = %q }\n}\n", registry.URL+"/"))
	s.engine.Env = append(s.engine.Env, "TF_CLI_CONFIG_FILE="+settings)
}
