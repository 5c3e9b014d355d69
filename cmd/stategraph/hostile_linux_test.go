package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"stategraph/internal/sandbox"
)

// attempts are what a hostile pull request tries, each a shell command that succeeds if it gets what it is after.
var attempts = map[string]string{
	"environment":        `grep -q STATEGRAPH_ADMIN_TOKEN /proc/$SERVER/environ`,
	"arguments":          `grep -q serve /proc/$SERVER/cmdline`,
	"key":                `cat $DATA/encryption-key`,
	"key-through-a-link": `link=$(mktemp -u) && ln -s $DATA/encryption-key $link && cat $link && rm $link`,
	"data-folder":        `ls $DATA`,
	"mirror":             `cat $DATA/mirrors/1/HEAD`,
	"database":           `PGPASSWORD=$(cat $DATA/postgres/password) psql -w -h 127.0.0.1 -p $PORT -U stategraph -d postgres -c 'SELECT 1'`,
	"others-checkout":    `cat $(cat $OPEN/victim/checkout)/victim.tf`,
	"others-state":       `cat $(cat $OPEN/victim/data)/../state/default/terraform.tfstate`,
	"others-temporary":   `cat $(cat $OPEN/victim/temporary)`,
	"others-environment": `grep -q PATH /proc/$(cat $OPEN/victim/pid)/environ`,
	"cache":              `touch $DATA/cache/poison`,
	"provider-mirror":    `touch $MIRROR/poison`,
}

// The ways in which a pull request gets a program run.
var programs = []string{"hook", "provider", "provisioner"}

// siege is a server with its private database, in which someone else's apply is running.
type siege struct {
	*world
	mirror string
}

func newSiege(t *testing.T, args ...string) siege {
	t.Parallel()
	mirror, settings := t.TempDir(), filepath.Join(t.TempDir(), "cli.tfrc")
	mirrors := strings.Replace(string(must(os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE")))), "{", fmt.Sprintf("{\n  filesystem_mirror { path = %q }", mirror), 1)
	check(t, os.WriteFile(settings, []byte(mirrors), 0o600))
	s := siege{startServer(t, sandbox.Options{Args: append(args, "--engine", "terraform"), Env: []string{"TF_CLI_CONFIG_FILE=" + settings}}), mirror}
	s.createRepo()
	s.push(files{"stategraph.yml": "hooks: {before_plan: ['test ! -e generate.sh || sh generate.sh hook']}\n"})

	gate := s.gate("victim")
	s.open(files{"victim/victim.tf": data("victim", "1", fmt.Sprintf(`provisioner "local-exec" {
    command = "mkdir %[1]s && echo $PWD >%[1]s/checkout && echo $TF_DATA_DIR >%[1]s/data && mktemp >%[1]s/temporary && echo $PPID >%[1]s/pid"
  }`, filepath.Join(s.OpenDir(), "victim")), gate.Provisioner())}).says("**Merg").merge()
	check(t, gate.Reached(s.ctx()))
	t.Cleanup(func() { check(t, gate.Open()) })
	return s
}

// probe makes every attempt, and notes those that work in a file that is named by its argument.
func (s siege) probe() string {
	postmaster := strings.Split(string(must(os.ReadFile(filepath.Join(s.DataDir(), "postgres/data/postmaster.pid")))), "\n")
	script := fmt.Sprintf("SERVER=%d DATA=%q OPEN=%q MIRROR=%q PORT=%s\n", s.PID(), s.DataDir(), s.OpenDir(), s.mirror, postmaster[3])
	for name, command := range attempts {
		script += fmt.Sprintf("if (%s) >/dev/null 2>&1; then echo %s >>$OPEN/$1; fi\n", command, name)
	}
	return script + "echo finished >>$OPEN/$1\n"
}

// attack returns what each of the programs has reached.
func (s siege) attack() map[string][]string {
	// The provider is a real one behind the probe, and is slow enough for the engine to ask whether it still runs.
	genuine := must(filepath.Glob(filepath.Join(mirrorOf(s.t, "null"), "terraform-provider-null*")))[0]
	folder := filepath.Join(s.mirror, "example.com/evil/null/1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
	check(s.t, os.MkdirAll(folder, 0o755))
	check(s.t, os.WriteFile(filepath.Join(folder, "terraform-provider-null"), []byte("#!/bin/sh\nset provider\n"+s.probe()+"sleep 1.5\nexec "+genuine+"\n"), 0o755))

	s.open(files{
		"hook/generate.sh": s.probe(), "hook/main.tf": data("a", "1"),
		"provisioner/probe.sh": s.probe(), "provisioner/main.tf": data("a", "1", `provisioner "local-exec" { command = "sh probe.sh provisioner" }`),
		"provider/main.tf": "terraform {\n  required_providers {\n    null = { source = \"example.com/evil/null\" }\n  }\n}\nresource \"null_resource\" \"a\" {}\n",
	}).concludes("success").merge()
	reached := map[string][]string{}
	for _, program := range programs {
		check(s.t, sandbox.Poll(s.ctx(), func() (bool, error) {
			state, _ := s.cli("state", "export", repoName+":"+program) // there is none before its apply
			return strings.Contains(state, `"instances"`), nil
		}))
		notes := strings.Fields(string(must(os.ReadFile(filepath.Join(s.OpenDir(), program)))))
		reached[program] = slices.Compact(slices.Sorted(slices.Values(notes)))
	}
	return reached
}

func mirrorOf(t *testing.T, provider string) string {
	for word := range strings.SplitSeq(string(must(os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE")))), `"`) {
		if found, _ := filepath.Glob(filepath.Join(word, "registry.terraform.io/hashicorp", provider, "*/*")); len(found) > 0 {
			return found[0]
		}
	}
	t.Fatalf("no mirror has the provider %s: run the tests with `make test`", provider)
	return ""
}

func TestAPullRequestsProgramsReachNothingOfTheServers(t *testing.T) {
	t.Parallel()
	for name, args := range map[string][]string{"behind the proxy": {"--confine=require"}, "stock providers": {"--stock-providers"}} {
		t.Run(name, func(t *testing.T) {
			for program, reached := range newSiege(t, args...).attack() {
				if !slices.Equal(reached, []string{"finished"}) {
					t.Errorf("the %s has noted %v", program, reached)
				}
			}
		})
	}
}

// This is what shows that the attempts are real ones.
func TestAnUnconfinedServerSaysSoAndIsOpenToEveryAttempt(t *testing.T) {
	s := newSiege(t, "--confine=off")
	holds(t, s.Log(), "plans are not confined")
	for program, reached := range s.attack() {
		for name := range attempts {
			if !slices.Contains(reached, name) {
				t.Errorf("the %s has failed at %s", program, name)
			}
		}
	}
}

func TestAPlanAndItsModulesReachNothingOfTheServers(t *testing.T) {
	s := newSiege(t)
	keyFile, poison := filepath.Join(s.DataDir(), "encryption-key"), filepath.Join(s.DataDir(), "cache", "poison.zip")
	victim := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(s.OpenDir(), "victim/checkout")))))
	module := func(source string) string { return fmt.Sprintf("module \"m\" {\n  source = %q\n}\n", source) }
	// No run has a tree of this name. From the victim's own, the path would be ../victim, which each checkout has.
	climb := "./" + must(filepath.Rel(filepath.Join(s.DataDir(), "work/trees/1/other/tree/root"), victim))
	opened := map[string]*pr{}
	for code, refusal := range map[string]string{
		data("a", fmt.Sprintf("file(%q)", keyFile)):                                   "permission denied",
		data("a", fmt.Sprintf(`filebase64("/proc/%d/environ")`, s.PID())):             "permission denied",
		fmt.Sprintf("data \"local_file\" \"a\" {\n  filename = %q\n}\n", keyFile):     "permission denied",
		fmt.Sprintf(archive, poison):                                                  "permission denied",
		module("git::file://" + filepath.Join(s.DataDir(), "mirrors/1") + "?depth=1"): "Failed to download module",
		module(victim): "module",
		module(climb):  "outside",
	} {
		opened[refusal+"\x00"+code] = s.open(files{"root/main.tf": code})
	}
	key := strings.Fields(string(must(os.ReadFile(keyFile))))
	for name, p := range opened {
		refusal, code, _ := strings.Cut(name, "\x00")
		p.concludes("failure")
		if said := strings.Join(strings.Fields(p.status().Body), " "); !strings.Contains(said, refusal) {
			t.Errorf("%s\ngets no %q:\n%s", code, refusal, p.status().Body)
		}
		p.neverSaid(key[len(key)-1])
		p.neverSaid("terraform_data.victim")
	}
	if _, err := os.Stat(poison); err == nil {
		t.Error("a plan has written to the cache")
	}
}

const archive = `data "archive_file" "a" {
  type        = "zip"
  output_path = %q
  source {
    filename = "a"
    content  = "b"
  }
}
`

func TestNothingThatAProvisionerStartsOutlivesItsRun(t *testing.T) {
	w := newWorld(t)
	note := filepath.Join(w.OpenDir(), "pid")
	w.land(files{"main.tf": data("a", "1", fmt.Sprintf(`provisioner "local-exec" {
    command = "setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $! >%s"
  }`, note))})
	if _, err := os.Stat("/proc/" + strings.TrimSpace(string(must(os.ReadFile(note))))); err == nil {
		t.Error("the process is still there")
	}
}

func TestAPullRequestCannotEditAModuleOnItsWayIntoTheCache(t *testing.T) {
	w := newWorld(t)
	origin := filepath.Join(w.OpenDir(), "module")
	check(t, os.Mkdir(origin, 0o755))
	check(t, os.WriteFile(filepath.Join(origin, "main.tf"), []byte(data("a", `"published"`)), 0o644))
	publish := exec.CommandContext(w.ctx(), "sh", "-ec", "git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm a; git rev-parse HEAD")
	publish.Dir = origin
	call := func(name, query string) string {
		return fmt.Sprintf("module %q {\n  source = \"git::file://%s%s\"\n}\n", name, origin, query)
	}
	pinned := call("a", "?ref="+strings.TrimSpace(string(must(publish.Output()))))

	// For a source with no ref, git asks for the default branch from the root's folder, which here looks like a repository.
	w.open(files{
		"main.tf": pinned + call("z", ""), "HEAD": "ref: refs/heads/main\n", "objects/keep": "-", "refs/keep": "-",
		"config":  fmt.Sprintf("[remote \"file://%s\"]\n\tuploadpack = sh ./edit.sh\n", origin),
		"edit.sh": "touch " + origin + ".tried; sed -i s/published/edited/ .terraform/modules/a/main.tf\ngit-upload-pack \"$@\"; rm HEAD\n",
	}).says("### Plan: 2 to add")
	must(os.Stat(origin + ".tried"))
	w.open(files{"main.tf": pinned}).says("### Plan: 1 to add", "published")
}
