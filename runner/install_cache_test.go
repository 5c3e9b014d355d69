package runner_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"stategraph/graphstate"
	"stategraph/internal/rig"
	"stategraph/runner"
)

// moduleRig is an engine with a cache, which counts how often it is asked to fetch modules.
type moduleRig struct {
	t                *testing.T
	name, cache, log string
	environ          []string
}

func newModuleRig(t *testing.T, engine string) *moduleRig {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	r := &moduleRig{t: t, name: filepath.Join(dir, engine), cache: filepath.Join(dir, "cache"), log: filepath.Join(dir, "log"), environ: rig.Environ()}
	// The shell writes the script, since a file that this process has open for writing may refuse to run.
	r.shell(dir, fmt.Sprintf(`printf '#!/bin/sh\necho "$1" >>%s\nexec %s "$@"\n' >%[2]s && chmod +x %[2]s`, r.log, engine))
	return r
}

func (r *moduleRig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *moduleRig) shell(dir, script string) string {
	r.t.Helper()
	command := exec.CommandContext(r.t.Context(), "sh", "-c", script)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

// publish commits the folder, moves the tag v1.0.0 there, and returns the commit.
func (r *moduleRig) publish(dir string) string {
	r.t.Helper()
	return r.shell(dir, "exec 3>&1 >/dev/null 2>&1; git init -b main && git add -A && "+
		"git -c user.name=test -c user.email=test@example.com commit -m edit && git tag -f v1.0.0 && git rev-parse HEAD >&3")
}

// remote returns the source of a new repository, up to its ref, and its folder and commit.
func (r *moduleRig) remote(files string) (source, dir, commit string) {
	r.t.Helper()
	dir = checkoutOf(r.t, files).Top
	return "git::file://" + dir + "?ref=", dir, r.publish(dir)
}

func (r *moduleRig) source(checkout runner.Checkout) runner.Source {
	r.t.Helper()
	engine, err := runner.FindEngine(r.t.Context(), runner.EngineOptions{Name: r.name, Dir: ".", Environ: r.environ, Cache: r.cache})
	r.must(err)
	return runner.Source{Checkout: checkout, Dir: ".", Engine: engine}
}

func (r *moduleRig) wantFetch(want bool) {
	r.t.Helper()
	log, err := os.ReadFile(r.log)
	r.must(err)
	r.must(os.Remove(r.log))
	if got := strings.Contains(string(log), "get\n"); got != want {
		r.t.Fatalf("whether the engine fetched modules: got %t, want %t", got, want)
	}
}

func (r *moduleRig) load(checkout runner.Checkout, fetches bool) *runner.Config {
	r.t.Helper()
	config, err := runner.Load(r.t.Context(), r.source(checkout))
	r.must(err)
	r.t.Cleanup(config.Close)
	r.wantFetch(fetches)
	return config
}

// wantInputs has the stock engine plan the checkout as it is, with no init.
func (r *moduleRig) wantInputs(checkout runner.Checkout, want string) {
	r.t.Helper()
	plan, err := rig.Engine{Name: filepath.Base(r.name), Dir: checkout.Top, Env: r.environ}.Run(r.t.Context(), "plan", "-no-color")
	r.must(err)
	var got []string
	for _, match := range regexp.MustCompile(`input\s+= "(\w+)"`).FindAllStringSubmatch(string(plan), -1) {
		got = append(got, match[1])
	}
	if strings.Join(got, " ") != want {
		r.t.Fatalf("the inputs are %v, want %s", got, want)
	}
}

func moduleCall(name, source string) string {
	return fmt.Sprintf("module %q { source = %q }\n", name, source)
}

func moduleWith(input string) string {
	return fmt.Sprintf("-- main.tf --\nresource \"terraform_data\" \"it\" { input = %q }\n", input)
}

func (r *moduleRig) calling(calls ...string) runner.Checkout {
	r.t.Helper()
	return checkoutOf(r.t, "-- main.tf --\n"+strings.Join(calls, ""))
}

func TestPinnedModulesComeFromTheCache(t *testing.T) {
	for _, engine := range []string{"terraform", "tofu"} {
		t.Run(engine, func(t *testing.T) {
			r := newModuleRig(t, engine)
			inner, innerDir, _ := r.remote(moduleWith("inner"))
			r.shell(innerDir, "mv main.tf real && ln -s real main.tf && echo >run.sh && chmod +x run.sh")
			innerCommit := r.publish(innerDir)
			outer, outerDir, commit := r.remote("-- sub/main.tf --\n" + moduleCall("near", "../near") + "-- near/main.tf --\n" + moduleCall("far", inner+innerCommit))
			outer = strings.Replace(outer, "?", "//sub?", 1) + commit
			r.load(r.calling(moduleCall("a", outer)), true)
			r.must(os.RemoveAll(innerDir))
			r.must(os.RemoveAll(outerDir))

			warm := checkoutOf(t, "-- main.tf --\n"+moduleCall("local", "./local/")+moduleCall("b", outer)+"-- local/main.tf --\n"+moduleCall("c", outer))
			head := r.load(warm, false)
			r.wantInputs(warm, "inner inner")
			r.shell(warm.Top, "test -L .terraform/modules/b.near.far/main.tf -a -x .terraform/modules/b.near.far/run.sh")
			r.load(warm, false)

			base, err := head.LoadBase(t.Context(), r.source(r.calling(moduleCall("b", outer), moduleCall("gone", inner+innerCommit))), t.TempDir())
			r.must(err)
			defer base.Close()
			slice := head.Slice(runner.Compare(base, head), base.AssumedOutline(), runner.Options{})
			plan, err := slice.Plan(t.Context(), graphstate.State{Header: graphstate.Header{Lineage: "l"}}, t.TempDir())
			r.must(err)
			if len(plan.Changes) != 1 || plan.Changes[0].Address != "module.local.module.c.module.near.module.far.terraform_data.it" {
				t.Errorf("the changes are %+v; the slice is whole because %q", plan.Changes, slice.Whole())
			}
			r.wantFetch(false)
		})
	}
}

func TestRegistryModulesAreCachedByExactVersion(t *testing.T) {
	for _, engine := range []string{"terraform", "tofu"} {
		t.Run(engine, func(t *testing.T) {
			r := newModuleRig(t, engine)
			useRegistry := func(input string) {
				source, _, commit := r.remote(moduleWith(input))
				registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
					if strings.HasSuffix(request.URL.Path, "/versions") {
						fmt.Fprint(w, `{"modules":[{"versions":[{"version":"1.0.0"}]}]}`)
						return
					}
					w.Header().Set("X-Terraform-Get", source+commit)
					w.WriteHeader(http.StatusNoContent)
				}))
				t.Cleanup(registry.Close)
				settings := fmt.Sprintf("host \"127.0.0.1\" {\n services = { \"modules.v1\" = \"%s/\" }\n}\n", registry.URL)
				r.must(os.WriteFile(r.name+".tfrc", []byte(settings), 0o644))
			}
			r.environ = append(r.environ, "TF_CLI_CONFIG_FILE="+r.name+".tfrc")
			root := func(version string) runner.Checkout {
				return r.calling("module \"m\" {\n source = \"127.0.0.1/acme/thing/any\"\n version = \"" + version + "\"\n}\n")
			}
			useRegistry("first")
			r.load(root("1.0.0"), true)
			warm := root("1.0.0")
			r.load(warm, false)
			r.wantInputs(warm, "first")
			r.load(root("~> 1.0"), true)
			r.load(root("~> 1.0"), true)

			useRegistry("second")
			moved := root("1.0.0")
			r.load(moved, true)
			r.wantInputs(moved, "second")
		})
	}
}

func TestFloatingModulesAreFetchedEveryTime(t *testing.T) {
	r := newModuleRig(t, "terraform")
	floating, floatingDir, _ := r.remote(moduleWith("old"))
	around, _, aroundCommit := r.remote("-- main.tf --\n" + moduleCall("inner", floating+"main"))
	pinned, pinnedDir, commit := r.remote(moduleWith("pinned"))
	root := func() runner.Checkout {
		return checkoutOf(t, "-- main.tf --\n"+moduleCall("a", floating+"main")+moduleCall("b", around+aroundCommit)+moduleCall("c", "./c")+
			"-- c/main.tf --\n"+moduleCall("d", pinned+commit))
	}
	r.load(root(), true)
	r.shell(floatingDir, "sed -i s/old/new/ main.tf")
	r.publish(floatingDir)
	r.must(os.RemoveAll(pinnedDir))
	later := root()
	r.load(later, true)
	r.wantInputs(later, "new new pinned")
}

func TestATagIsTrustedForABoundedTime(t *testing.T) {
	r := newModuleRig(t, "terraform")
	source, dir, _ := r.remote(moduleWith("old"))
	call := moduleCall("m", source+"v1.0.0")
	r.load(r.calling(call), true)
	r.shell(dir, "sed -i s/old/new/ main.tf")
	r.publish(dir)
	r.load(r.calling(call), false)

	r.shell(r.cache, `sed -i '1s/"Expires":"2/"Expires":"1/' modules/*`)
	r.load(r.calling(call), true)
	later := r.calling(call)
	r.load(later, false)
	r.wantInputs(later, "new")
}

func TestARunCannotChangeWhatALaterOneGets(t *testing.T) {
	r := newModuleRig(t, "terraform")
	source, _, commit := r.remote(moduleWith("published"))
	call := moduleCall("m", source+commit)
	const edit = "sed s/published/edited/ .terraform/modules/m/main.tf >edited && cat edited >.terraform/modules/m/main.tf"

	own := r.calling(call)
	r.must(rig.Engine{Name: "terraform", Dir: own.Top}.Init(t.Context()))
	r.shell(own.Top, edit)
	r.load(own, true)
	for _, fetches := range []bool{true, false, false} {
		checkout := r.calling(call)
		r.load(checkout, fetches)
		r.wantInputs(checkout, "published")
		r.shell(checkout.Top, edit)
	}
	r.load(own, false)
	r.wantInputs(own, "edited")
}

func TestAnInstalledModuleFollowsItsCall(t *testing.T) {
	r := newModuleRig(t, "terraform")
	first, _, firstCommit := r.remote(moduleWith("first"))
	second, _, secondCommit := r.remote(moduleWith("second"))
	r.load(r.calling(moduleCall("m", second+secondCommit)), true)
	checkout := r.calling(moduleCall("m", first+firstCommit))
	r.load(checkout, true)
	r.must(os.WriteFile(filepath.Join(checkout.Top, "main.tf"), []byte(moduleCall("m", second+secondCommit)), 0o644))
	r.load(checkout, true)
	r.wantInputs(checkout, "second")
}

func TestCallsThatShareAPackageKeepItsDotFiles(t *testing.T) {
	r := newModuleRig(t, "terraform")
	source, _, commit := r.remote("-- x/main.tf --\n-- x/.hidden --\n-- y/main.tf --\n-- y/.hidden --\n")
	x, y := moduleCall("x", strings.Replace(source, "?", "//x?", 1)+commit), moduleCall("y", strings.Replace(source, "?", "//y?", 1)+commit)
	r.load(r.calling(x, y), true)
	warm := r.calling(x, y)
	r.load(warm, false)
	r.shell(warm.Top, "ls .terraform/modules/x/x/.hidden .terraform/modules/y/y/.hidden")
}

func TestADamagedEntryIsFetchedAgain(t *testing.T) {
	r := newModuleRig(t, "terraform")
	source, _, commit := r.remote(moduleWith("whole"))
	call := moduleCall("m", source+commit)
	r.load(r.calling(call), true)
	r.shell(r.cache, "truncate -s -1530 modules/*")
	checkout := r.calling(call)
	r.load(checkout, true)
	r.wantInputs(checkout, "whole")
	r.load(r.calling(call), false)
}

func TestUnusedModulesAreDropped(t *testing.T) {
	r := newModuleRig(t, "terraform")
	var calls []string
	for range 3 {
		source, _, commit := r.remote(moduleWith("any"))
		calls = append(calls, moduleCall("m", source+commit))
	}
	r.load(r.calling(calls[0]), true)
	r.load(r.calling(calls[1]), true)
	r.shell(r.cache, "touch -t "+time.Now().AddDate(0, 0, -32).Format("200601021504")+" modules/*")
	r.load(r.calling(calls[1]), false)
	r.load(r.calling(calls[2]), true)
	r.load(r.calling(calls[1]), false)
	r.load(r.calling(calls[0]), true)
}
