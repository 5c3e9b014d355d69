package local_test

import (
	"os"
	"path/filepath"
	"testing"

	"stategraph/internal/local"
)

// planFromBackend also checks that the checkout stays as it is.
func (s *scenario) planFromBackend(backendConfig ...string) (string, error) {
	s.Helper()
	s.shell(s.tmp, "rm -rf before && cp -a repo before")
	run := s.invocation()
	run.StateFile, run.BackendConfig = "", backendConfig
	err := local.Plan(s.Context(), run.Options)
	s.shell(s.tmp, "diff -r before repo")
	return run.out.String(), err
}

func TestPlanReadsThroughTheBackend(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		s := applied(t, engine, oneEdit+"terraform {\n  backend \"local\" {}\n}\n")
		wantPlan := func(backendConfig ...string) {
			t.Helper()
			out, err := s.planFromBackend(backendConfig...)
			must(t, err)
			wantText(t, out, `"one" -> "two"`, "1 to change")
		}
		_, err := s.planFromBackend()
		wantError(t, err, "there is no state", "--state")

		writeFile(t, filepath.Join(s.tmp, "outside.hcl"), `path = "../state.json"`)
		wantPlan("../outside.hcl")

		s.shell(s.checkout, "$ENGINE init -backend-config=path=../state.json")
		wantPlan()

		// The settings outrank that init, and the flags outrank the settings.
		writeFile(t, filepath.Join(s.checkout, "stategraph.yml"), "roots: {dir: ., backend_config: 'path={workspace}.json'}")
		_, err = s.planFromBackend()
		wantError(t, err, "default.json does not exist")
		wantPlan("path=../state.json")
	})
}

func TestPlanLeavesNoCopyOfAPulledState(t *testing.T) {
	s := applied(t, "terraform", oneEdit+"terraform {\n  backend \"local\" {}\n}\n")
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	_, err := s.planFromBackend("path=" + s.stateFile)
	must(t, err)
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("%v is left in the temporary folder (%v)", left, err)
	}
}
