package local_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/mod/sumdb/dirhash"
	"golang.org/x/sync/errgroup"

	"stategraph/internal/local"
	"stategraph/internal/testprovider"
)

const (
	oneThing  = `resource "toy_thing" "a" {}`
	stockNote = "Note: providers are not proxied"
)

func (r *toyRun) ownCache() { r.cache = filepath.Join(r.tmp, "cache") }

func (r *toyRun) cached(pattern string) []string {
	names, err := filepath.Glob(filepath.Join(r.cache, pattern))
	must(r.T, err)
	return names
}

// lock pins version 1.0.0 to the checksum of the given version.
func (r *toyRun) lock(checksumOf string) {
	sum, err := dirhash.HashDir(filepath.Dir(r.toyMirror().Program(6, checksumOf)), "", dirhash.Hash1)
	must(r.T, err)
	writeFile(r.T, filepath.Join(r.checkout, lockFile), fmt.Sprintf("provider \"example.com/v6/toy\" {\n  version = \"1.0.0\"\n  hashes = [%q]\n}\n", sum))
}

// publish puts a copy of a release in another mirror, and returns its path.
func (r *toyRun) publish(mirror testprovider.Mirror, version string) string {
	program := mirror.Program(6, version)
	r.shell(r.tmp, fmt.Sprintf("mkdir -p %q && cp %q %q", filepath.Dir(program), r.toyMirror().Program(6, version), program))
	return program
}

func TestChecksumsAreEnforced(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		r := newToyRun(t, engine, 6, oneThing)
		mirror := testprovider.Mirror(filepath.Join(r.tmp, "mirror"))
		program := r.publish(mirror, "1.0.0")
		r.installFrom(mirror.Block())
		r.lock("1.0.0")
		r.mustPlan()
		r.wantProxied()

		r.lock("2.0.0")
		_, err := r.plan()
		wantError(t, err, "checksums")

		// The cache has a copy of its own, which a change to the mirror does not reach.
		r.lock("1.0.0")
		r.shell(r.tmp, "echo tampered >"+program)
		r.mustPlan()
		r.wantProxied()

		r.ownCache()
		_, err = r.plan()
		wantError(t, err, "checksums")
	})
}

func TestDamagedCacheIsRepaired(t *testing.T) {
	t.Parallel()
	r := newToyRun(t, "terraform", 6, oneThing)
	r.ownCache()
	r.lock("1.0.0")
	r.mustPlan()
	program := r.cached("providers/*/terraform-provider-*")[0]
	if info, err := os.Stat(program); err != nil || info.Mode()&0o222 != 0 {
		t.Errorf("the cached program is not read-only: %v, %v", info, err)
	}
	// Its size and time stay as they were.
	r.shell(r.tmp, fmt.Sprintf("touch -r %[1]s was && chmod u+w %[1]s && echo tampered | dd of=%[1]s conv=notrunc && touch -r was %[1]s", program))
	for _, name := range r.cached("schemas/*") {
		writeFile(t, name, "torn")
	}
	wantNoText(t, r.mustPlan(), stockNote)
	r.wantProxied()
	r.shell(r.tmp, "cmp "+program+" "+r.toyMirror().Program(6, "1.0.0"))
}

func TestCacheChangesBetweenPlanAndApply(t *testing.T) {
	t.Parallel()
	applyAfter := func(t *testing.T, command string) (*toyRun, string, error) {
		t.Parallel()
		r := newToyRun(t, "terraform", 6, oneThing)
		r.ownCache()
		i := r.invocation()
		i.Out = trigger{i.out, "will be created", func() { r.shell(r.cache, command) }}
		err := local.Apply(t.Context(), i.Options, true)
		return r, i.progress.String(), err
	}
	t.Run("a changed provider is refused", func(t *testing.T) {
		r, progress, err := applyAfter(t, "name=$(ls providers/*/*) && rm -f $name && echo tampered >$name")
		wantText(t, progress, "no longer matches its checksum")
		wantError(t, err, "checksums")
		wantNoText(t, readFile(t, r.stateFile), "toy_thing")
	})
	t.Run("the apply goes on without the proxy", func(t *testing.T) {
		r, progress, err := applyAfter(t, "rm -r schemas && touch schemas")
		must(t, err)
		wantText(t, progress, stockNote)
		wantText(t, readFile(t, r.stateFile), "toy_thing")
	})
}

func TestUnpinnedProviderFloats(t *testing.T) {
	t.Parallel()
	r := newToyRun(t, "terraform", 6, oneThing)
	r.ownCache()
	mirror := testprovider.Mirror(filepath.Join(r.tmp, "mirror"))
	r.installFrom(mirror.Block())
	wantCached := func(want int) {
		t.Helper()
		r.mustPlan()
		if got := r.cached("providers/*/terraform-provider-*"); len(got) != want {
			t.Fatalf("the cache holds %q, want %d releases", got, want)
		}
	}
	r.publish(mirror, "1.0.0")
	wantCached(1)
	r.publish(mirror, "2.0.0")
	wantCached(1)
	for _, name := range r.cached("installs/*") {
		writeFile(t, name, regexp.MustCompile(`"Expires":"\d{4}`).ReplaceAllString(readFile(t, name), `"Expires":"2000`))
	}
	wantCached(2)
}

func TestColdRunsShareACacheWithARunningPlan(t *testing.T) {
	t.Parallel()
	cache, pluginCache := t.TempDir(), t.TempDir()
	newRun := func(engine, blocks string) *toyRun {
		r := newToyRun(t, engine, 6, blocks)
		r.cache = cache
		r.setenv("TF_PLUGIN_CACHE_DIR=" + pluginCache)
		return r
	}
	running := newRun("terraform", `resource "toy_thing" "a" { at_plan = "block" }`)
	result := running.awaitBlock(func() error { _, err := running.plan(); return err })

	runs := []*toyRun{newRun("terraform", oneThing), newRun("tofu", oneThing), newRun("tofu", oneThing), newRun("terraform", oneThing), newRun("tofu", oneThing)}
	runs[3].lock("1.0.0")
	runs[4].lock("1.0.0")
	var group errgroup.Group
	for _, r := range runs {
		group.Go(func() error { _, err := r.plan(); return err })
	}
	must(t, group.Wait())
	running.cloud.Unblock()
	must(t, <-result)
	for _, r := range append(runs, running) {
		r.wantProxied()
	}
	if got := running.cached("providers/*/terraform-provider-*"); len(got) != 2 {
		t.Errorf("the cache holds %q, want each release once", got)
	}
}

func TestFallbackSaysWhy(t *testing.T) {
	t.Parallel()
	for reason, prepare := range map[string]func(*toyRun){
		"the CLI configuration has dev_overrides": func(r *toyRun) {
			r.installFrom(fmt.Sprintf("dev_overrides { \"example.com/v5/toy\" = %q }", r.tmp), r.toyMirror().Block())
		},
		"the CLI configuration has a mirror with a relative path": func(r *toyRun) {
			r.publish(testprovider.Mirror(filepath.Join(r.checkout, "vendor")), "1.0.0")
			r.installFrom(testprovider.Mirror("vendor").Block())
		},
		"the root has providers of its own": func(r *toyRun) { writeFile(r.T, filepath.Join(r.checkout, "terraform.d/plugins/.keep"), "") },
		"a provider's source or version is not a plain string": func(r *toyRun) {
			writeFile(r.T, filepath.Join(r.checkout, "old.tf"), `provider "toy" { version = 1 }`)
		},
		"TF_REATTACH_PROVIDERS is set": func(r *toyRun) { r.setenv("TF_REATTACH_PROVIDERS={}") },
		"not a directory":              func(r *toyRun) { r.cache = r.stateFile },
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			r := newToyRun(t, "terraform", 6, oneThing)
			prepare(r)
			wantText(t, r.mustPlan(), "toy_thing.a will be created", stockNote, reason)
			r.wantStock()
		})
	}
}

func TestStockProvidersOnRequest(t *testing.T) {
	t.Parallel()
	r := newToyRun(t, "tofu", 6, oneThing)
	asked, cacheless := r.invocation(), r.invocation()
	asked.StockProviders, cacheless.CacheDir = true, ""
	for _, i := range []*invocation{asked, cacheless} {
		must(t, local.Plan(t.Context(), i.Options))
		wantNoText(t, i.out.String(), stockNote)
		r.wantStock()
	}
}

// The wrapper stands for any mistake that lets another backend win over the slice's.
func TestPlanWithoutInitReachesNoOtherBackend(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		r := newToyRun(t, engine, 6, oneThing)
		r.wrapEngine(`[ $1 != plan ] || printf 'terraform {\n backend "local" { path = "` + r.tmp + `/real" }\n}\n' >zzzz_override.tf; exec $ENGINE "$@"`)
		_, err := r.plan()
		wantError(t, err, "the engine chose another backend")
		if len(r.cloud.Take("configure")) > 0 {
			t.Error("the engine began to plan")
		}
	})
}
