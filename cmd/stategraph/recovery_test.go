package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"stategraph/internal/pgtest"
	"stategraph/internal/sandbox"
	"stategraph/internal/testprovider"
)

// chain is an apply that has made and recorded "first", and waits for the cloud to make "second".
type chain struct {
	*world
	pull  *pr
	cloud *testprovider.Cloud
	hold  *testprovider.Hold
}

// startUnhelped starts a world in which no poll makes up for lost work.
func startUnhelped(t *testing.T, args ...string) (*world, *testprovider.Cloud) {
	t.Helper()
	cloud := testprovider.NewCloud(t)
	args = append([]string{"--retry-delay", "50ms", "--reconcile-interval", "1h"}, args...)
	return startWorld(t, sandbox.Options{Args: args, Env: []string{cloud.Variable, "TF_CLI_CONFIG_FILE=" + must(toySettings())}}), cloud
}

func startChain(t *testing.T, args ...string) chain {
	t.Helper()
	w, cloud := startUnhelped(t, args...)
	c := chain{world: w, cloud: cloud, hold: cloud.Hold("second", testprovider.Create)}
	c.pull = w.open(files{"main.tf": toy(toyServer("first"), toyServer("second", "depends_on = [toy_server.first]"))}).says("Merge to apply").merge()
	check(t, c.hold.Reached(w.ctx()))
	w.until("the first is recorded", func() bool { state, _ := w.cli("state", "export", repoName); return strings.Contains(state, `"first"`) })
	return c
}

func (w *world) until(what string, done func() bool) {
	w.t.Helper()
	if err := sandbox.Poll(w.ctx(), func() (bool, error) { return done(), nil }); err != nil {
		w.t.Fatalf("gave up waiting until %s", what)
	}
}

func (w *world) logs(log func() string, text string) {
	w.t.Helper()
	w.until("the log says "+text, func() bool { return strings.Contains(log(), text) })
}

func (w *world) notes() []string {
	return must(filepath.Glob(filepath.Join(w.DataDir(), "recovery", "job*")))
}

// madeOnce wants both objects in the cloud and in the state, and nothing left on disk.
func (c chain) madeOnce() {
	c.t.Helper()
	state := must(c.cli("state", "export", repoName))
	for _, name := range []string{"first", "second"} {
		if made := c.cloud.Calls(name).Creates; made != 1 || !strings.Contains(state, strconv.Quote(name)) {
			c.t.Errorf("%s was made %d times, and the state is:\n%s", name, made, state)
		}
	}
	c.until("no note is left", func() bool { return len(c.notes()) == 0 })
}

// finishesUnheard lets the engine end while the server cannot reach the database.
func (c chain) finishesUnheard() {
	c.t.Helper()
	c.hold.Release()
	c.logs(c.Log, "its last state is on disk")
}

func TestAStopInterruptsAppliesThatTakeTooLongAndRetriesThem(t *testing.T) {
	t.Parallel()
	for name, timeout := range map[string]string{"at the timeout": "100ms", "at a second signal": "1h"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, cloud := startUnhelped(t, "--drain-timeout", timeout)
			w.land(sized("1", "old"))
			hold := cloud.Hold("old", testprovider.Update)
			p := w.open(files{"new.tf": toyServer("new"), "old.tf": toyServer("old", "size = 2", "depends_on = [toy_server.new]")}).says("Merge to apply").merge()
			check(t, hold.Reached(w.ctx()))
			var opened *pr
			if timeout == "1h" {
				check(t, syscall.Kill(w.PID(), syscall.SIGTERM))
				w.logs(w.Log, "a second signal interrupts them")
				status, _, _ := w.request(http.MethodGet, w.URL+"/readyz", "", nil)
				wantStatus(t, "/readyz", status, http.StatusServiceUnavailable)
				w.GitHub.HoldWebhooks()
				opened = w.open(files{"other/main.tf": data("a", "1")})
				for _, delivery := range w.GitHub.TakeWebhooks() {
					if status := must(w.GitHub.Deliver(delivery)); status >= 300 {
						t.Errorf("a webhook got %d", status)
					}
				}
			}
			check(t, w.Signal(syscall.SIGTERM)())
			hold.Release()
			check(t, w.StartServer(w.ctx()))
			p.says("### Applied: 1 changed").neverSaid("quarantined")
			if made, changed := cloud.Calls("new").Creates, cloud.Calls("old").Updates; made != 1 || changed != 1 {
				t.Errorf("the cloud has had %d creates and %d updates, want one of each", made, changed)
			}
			if opened != nil {
				opened.says("### Plan: 1 to add")
			}
		})
	}
}

func TestAnEngineThatOthersInterruptInACreateIsQuarantined(t *testing.T) {
	t.Parallel()
	w, cloud := startUnhelped(t)
	hold, gate := cloud.Hold("new", testprovider.Create), w.gate("signal")
	p := w.open(files{"main.tf": toy(toyServer("new"), data("signal", "1", gate.Provisioner(), `provisioner "local-exec" { command = "kill $PPID" }`))})
	p.says("Merge to apply").merge()
	check(t, hold.Reached(w.ctx()))
	check(t, gate.Open())
	p.says("### Apply interrupted", "`toy_server.new`: it was to be made")
	hold.Release()
}

func TestWhatWasMadeAgainIsImportedOnceTheOldOneIsOutOfTheState(t *testing.T) {
	t.Parallel()
	w, cloud := startUnhelped(t, "--stock-providers") // so that the engine is their parent
	w.land(files{"main.tf": toy(toyServer("db"))})
	cloud.Edit("db", "null")
	hold, edited := cloud.Hold("db", testprovider.Create), toy(toyServer("db", "size = 2"))
	p := w.open(files{"main.tf": edited}).says("Deleted outside Terraform", "Merge to apply").merge()
	check(t, hold.Reached(w.ctx()))
	starts := cloud.Take("start")
	engine, _, _ := strings.Cut(starts[len(starts)-1].Detail, " ")
	check(t, syscall.Kill(must(strconv.Atoi(engine)), syscall.SIGKILL)) // any gentler end lets it record that the old one is gone
	p.says("### Apply interrupted", "`toy_server.db`: it was to be made again. The state has the old one, so a new one cannot be imported")

	cloud.Make("db", `{"size": 2}`)
	p.comment("stategraph unlock").says("has released")
	ada := w.laptop("terraform", w.Token, files{"backend.tf": w.backendBlock(repoName)})
	ada.Env = append(ada.Env, "TF_CLI_CONFIG_FILE="+must(toySettings()))
	ada.run("init")
	ada.run("state rm -lock-timeout=1m toy_server.db")
	w.open(files{"main.tf": edited + "\nimport {\nto = toy_server.db\nid = \"db\"\n}\n"}).says("### Plan: 1 to import").merge().says("### Applied: 1 imported")
	hold.Release()
}

func (w *world) postmaster() int {
	pid, _, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(w.DataDir(), "postgres", "data", "postmaster.pid")))), "\n")
	return must(strconv.Atoi(pid))
}

func TestARestartIsAllItTakesAfterAKill(t *testing.T) {
	t.Parallel()
	c := startChain(t, "--database-url=", "--worker-timeout", "1h")
	check(t, syscall.Kill(c.postmaster(), syscall.SIGKILL))
	c.logs(c.Log, "the private PostgreSQL is running again")
	c.until("the server answers", func() bool { _, err := c.cli("runs"); return err == nil })

	// A report is under way at the kill, and the postmaster cannot follow its parent.
	killed, postmaster := make(chan error, 1), c.postmaster()
	c.GitHub.BeforeNext(http.MethodPost, "/issues/2/comments", func() {
		_ = syscall.Kill(postmaster, syscall.SIGSTOP)
		killed <- c.Signal(syscall.SIGKILL)()
	})
	other := c.open(files{"other/main.tf": data("a", "1")})
	wantError(t, <-killed, "killed")
	check(t, c.StartServer(c.ctx()))

	c.pull.says("### Apply interrupted", "**Recorded in the state:**\n- `toy_server.first`: made\n\n",
		"**May exist unrecorded:**\n- `toy_server.second`: it was to be made\n\n", "`stategraph unlock`")
	other.says("### Plan: 1 to add").concludes("success")
	c.hold.Release()
	c.pull.comment("stategraph unlock").says("has released").comment("stategraph apply").says("### Applied: 1 added")
	c.madeOnce()
}

func TestAFrozenProcessHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	c := startChain(t, "--worker-timeout", "4s", "--stock-providers") // or their proxy would freeze too
	frozen, pid := make(chan error, 1), c.PID()
	c.GitHub.BeforeNext(http.MethodPost, "/issues/2/comments", func() { frozen <- syscall.Kill(pid, syscall.SIGSTOP) })
	other := c.open(files{"other/main.tf": data("a", "1")})
	check(t, <-frozen) // with the job and the advisory lock of that comment
	c.add(sandbox.ProcessOptions{Name: "second"})
	other.says("### Plan: 1 to add").concludes("success")
	c.pull.says("### Apply interrupted", "**May exist unrecorded:**\n- `toy_server.second`")

	// Its engine has gone on, and what that has made is not lost.
	c.hold.Release()
	c.until("the engine has recorded the second", func() bool {
		states := must(filepath.Glob(filepath.Join(c.DataDir(), "work", filepath.Base(c.notes()[0]), "*", "state", "*", "*.tfstate")))
		state, _ := os.ReadFile(states[0])
		return bytes.Contains(state, []byte(`"second"`))
	})
	check(t, syscall.Kill(pid, syscall.SIGCONT))
	c.pull.says("all that it did has since been recorded", "`toy_server.second`: made", "**May exist unrecorded:** nothing")
	c.madeOnce()
	other.says("### Plan: 1 to add")
}

func TestAnOutageForEverybodyKillsNobody(t *testing.T) {
	t.Parallel()
	database := pgtest.MigratedURL(t)
	own, others := newCable(t, database), newCable(t, database)
	c := startChain(t, "--database-url", own.url, "--worker-timeout", "10s")
	second := c.add(sandbox.ProcessOptions{Name: "second", Args: []string{"--database-url", others.url}})
	own.cut()
	others.cut()
	c.finishesUnheard()
	if note := must(os.ReadFile(c.notes()[0])); bytes.Contains(note, []byte("Snapshot")) {
		t.Error("the snapshot is not sealed")
	}

	// The outage has lasted an hour, and the other process is back first.
	db := must(pgx.Connect(c.ctx(), database))
	defer db.Close(c.ctx())
	must(db.Exec(c.ctx(), `
		UPDATE processes SET heartbeat_at = now() - interval '1 hour', steady_since = now() - interval '2 hours';
		UPDATE runs SET heartbeat_at = now() - interval '1 hour'`))
	others.mend()
	c.logs(second.Log, "the database is back")
	own.mend()
	c.pull.says("### Applied: 2 added").neverSaid("interrupted")

	// The end of a job can get lost in an outage. Its process finds that out, and a run's job then does nothing.
	must(db.Exec(c.ctx(), `
		INSERT INTO river_job (kind, args, queue, max_attempts, state, attempt, attempted_at, attempted_by)
		SELECT 'run', jsonb_build_object('Run', id, 'Lost', true), 'runs', 5, 'running', 1, now() - interval '1 minute', ARRAY[process] FROM runs WHERE applies`))
	c.until("the lost job is done", func() (done bool) {
		check(t, db.QueryRow(c.ctx(), `SELECT EXISTS (SELECT FROM river_job WHERE args ? 'Lost' AND state = 'completed')`).Scan(&done))
		return done
	})
	c.madeOnce()
}

func TestStateOnDiskOutlastsARestartInAnOutage(t *testing.T) {
	t.Parallel()
	database := newCable(t, pgtest.MigratedURL(t))
	c := startChain(t, "--database-url", database.url, "--drain-timeout", "0")
	database.cut()
	c.finishesUnheard()
	check(t, c.Signal(syscall.SIGTERM)())
	check(t, os.RemoveAll(filepath.Join(c.DataDir(), "work")))

	started := make(chan error)
	go func() { started <- c.StartServer(t.Context()) }()
	c.logs(c.Log, "waiting for the database")
	database.mend()
	check(t, <-started)
	c.pull.says("### Applied: no changes").neverSaid("quarantined")
	c.madeOnce()
}

func TestLateStateIsSetAsideOnceItsQuarantineIsReleased(t *testing.T) {
	t.Parallel()
	direct := pgtest.MigratedURL(t)
	database := newCable(t, direct)
	c := startChain(t, "--database-url", database.url, "--worker-timeout", "4s")
	run := c.latestRun(repoName, "applying")
	second := c.add(sandbox.ProcessOptions{Name: "second", Args: []string{"--database-url", direct}})
	c.GitHub.SetWebhookURL(second.URL + "/webhooks/github")
	database.cut()
	c.finishesUnheard()
	c.pull.says("### Apply interrupted").comment("stategraph unlock").says("has released")

	database.mend()
	c.pull.says(fmt.Sprintf("`stategraph state export %s --run %s`", repoName, run), "**May exist unrecorded:**\n- `toy_server.second`")
	c.prints(words("state export "+repoName+" --run "+run), `"second"`)
	if state := must(c.cli("state", "export", repoName)); strings.Contains(state, `"second"`) {
		t.Errorf("a fenced snapshot was committed:\n%s", state)
	}
	_, err := c.cli("state", "export", repoName, "--run", "1")
	wantError(t, err, "has left no state")
}

// unusualEngine runs a line of shell before an apply of anything, once the file that it returns exists.
func unusualEngine(w *world, line string) (trigger string) {
	engine, trigger := filepath.Join(w.OpenDir(), "engine"), filepath.Join(w.OpenDir(), "trigger")
	script := fmt.Sprintf("#!/bin/sh\nif [ \"$1\" = apply ] && [ -e %s ]; then STATE=\"$TF_DATA_DIR/../state/default/terraform.tfstate\"; %s; fi\nexec terraform \"$@\"\n", trigger, line)
	check(w.t, os.WriteFile(engine, []byte(script), 0o755))
	return trigger
}

func TestAStateFileThatTheEngineCouldNotWriteIsNeverBelieved(t *testing.T) {
	t.Parallel()
	const recorded, unrecorded = "**Recorded in the state:**\n- `terraform_data.new`: made", "**May exist unrecorded:**\n- `terraform_data.new`"
	for name, fault := range map[string]struct {
		shell, says string
		inputs      files
	}{
		"no file can grow": {`ulimit -f 1`, recorded, files{"old": "kept", "new": "kept"}},
		"errored.tfstate":  {`mkdir "$STATE.backup"`, recorded, files{"old": "kept", "new": "kept"}},
		"cut short":        {`truncate -s 200 "$STATE"; exit 1`, "--run", files{"old": "kept"}},
		"emptied":          {`: >"$STATE"; exit 0`, unrecorded, files{"old": "kept"}},
		"a link":           {`ln -sf "${0%/*}/../data/encryption-key" "$STATE"; exit 0`, unrecorded, files{"old": "kept"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := startServer(t, sandbox.Options{Args: []string{"--database-url", pgtest.URL(t)}})
			trigger := unusualEngine(w, fault.shell)
			w.Args = append(w.Args, "--engine", filepath.Join(w.OpenDir(), "engine"))
			check(t, w.Signal(syscall.SIGTERM)())
			check(t, w.StartServer(w.ctx()))
			w.createRepo()
			w.land(files{"main.tf": data("old", `"kept"`)})

			check(t, os.WriteFile(trigger, nil, 0o644))
			p := w.open(files{"main.tf": data("old", "terraform_data.new.input") + data("new", `"kept"`)})
			p.says("Merge to apply").merge().says("### Apply interrupted", fault.says).neverSaid(`"lineage"`)
			w.until("no note is left", func() bool { return len(w.notes()) == 0 })
			w.wantInputs(repoName, fault.inputs)
			if kept, _ := w.cli("state", "export", repoName, "--run", w.latestRun(repoName, "interrupted")); (kept != "") != (fault.says == "--run") {
				t.Errorf("the server has kept %q", kept)
			}
		})
	}
}

func TestADatabaseThatRefusesTheServerIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	w := &world{Sandbox: &sandbox.Sandbox{Options: sandbox.Options{Binary: must(os.Executable())}}, t: t}
	_, err := w.cli("serve", "--listen=127.0.0.1:0", "--data-dir", t.TempDir(), "--database-url", pgtest.URL(t)+"&dbname=missing")
	wantError(t, err, `database "missing" does not exist`)
	_, err = w.cli("serve", "--listen=127.0.0.1:0", "--data-dir", t.TempDir(), "--drain-timeout=-1s")
	wantError(t, err, "--drain-timeout cannot be negative")
}
