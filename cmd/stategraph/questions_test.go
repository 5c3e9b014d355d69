package main

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stategraph/internal/api"
	"stategraph/internal/rig"
	"stategraph/internal/sandbox"
)

const sensitiveVariable = "variable \"password\" {\n  sensitive = true\n}\n"

func TestQuestionsAboutWhatWasMerged(t *testing.T) {
	w := newWorld(t)
	estate := func(size, password string) files {
		return files{
			"prod/terraform.tfvars": "password = \"" + password + "\"\n",
			"prod/main.tf": sensitiveVariable + data("network", `{ cidr = "10.0.0.0/16" }`) + output("network", "terraform_data.network.id") +
				data("db", `{ size = "`+size+`", login = var.password, network = terraform_data.network.id }`) +
				data("app", `"postgres://app:${terraform_data.db.output.login}@db"`, "count = 2"),
		}
	}
	w.land(estate("small", "first-password"))
	var found []api.Resource
	check(t, json.Unmarshal([]byte(must(w.cli("inventory", "--json", "--attribute", "input.cidr=10.0.0.0/16"))), &found))
	must(w.cli("state", "import", "acme/apps", w.stateOf(data("web", `{ network = "`+found[0].ID+`", note = "=HYPERLINK(\"x\")\u001b[2J" }`))))
	w.land(estate("large", "second-password"))

	var transcript strings.Builder
	for _, args := range [][]string{
		words("roots"), words("inventory --type terraform_* --provider terraform"), words("inventory --id " + found[0].ID), words("outputs"),
		words("state list acme/infra:prod"), words("state show acme/infra:prod terraform_data.db"), words("state show acme/apps terraform_data.web"),
		words("dependents " + found[0].ID), words("dependents acme/infra:prod terraform_data.network --direct"), words("dependencies acme/infra:prod terraform_data.app[0]"),
		{"query", "SELECT root, type, count(*) FROM resources GROUP BY 1, 2 ORDER BY 1"},
		{"query", "--json", "SELECT address, attributes->'input' AS input FROM resources WHERE name = 'db'"},
		{"query", "--csv", "SELECT attributes->'input'->>'note' AS note, -1 AS number FROM resources WHERE root = 'acme/apps'"},
	} {
		transcript.WriteString("$ stategraph " + strings.Join(args, " ") + "\n" + must(w.cli(args...)) + "\n")
	}
	text := varying["ID"].ReplaceAllString(transcript.String(), "ID")
	text = regexp.MustCompile(`(?m)^(acme/\S+ +)\d+ +\d+ +\d{4}-\S+Z`).ReplaceAllString(text, "${1}VERSION  SERIAL  TIME")
	rig.Golden(t, "questions.txt", text)

	// An apply commits as it goes, so the number of its versions varies.
	var changes []api.Change
	check(t, json.Unmarshal([]byte(must(w.cli("changes", "--json", "--since", "1h", "--root", "*prod*", "--actor", writer, "--address", "terraform_data.db"))), &changes))
	last := changes[0]
	if len(changes) != 2 || *last.Pull != 2 || last.Run == nil || last.Commit != must(w.repo.Tip("main")) || !strings.Contains(string(last.Before), "small") || !strings.Contains(string(last.After), "large") {
		t.Fatalf("the changes are %+v", changes)
	}
	before := last.At.Add(-1000).Format("2006-01-02T15:04:05.999999Z07:00")
	history := w.prints(words("state history acme/infra:prod terraform_data.db"), "#2 from writer", `input.size: "small" -> "large"`, "#1 from writer", "+ terraform_data.db")
	history += w.prints(words("state diff acme/infra:prod "+before), "terraform_data.app[0]", "input: a sensitive value changed", `"small" -> "large"`)
	history += w.prints(words("state show acme/infra:prod terraform_data.db --at "+before), `"small"`)
	history += must(w.cli("query", "SELECT * FROM changes"))
	exported := must(w.cli("changes", "--csv"))
	if rows := must(csv.NewReader(strings.NewReader(exported)).ReadAll()); len(rows) < 9 || strings.Contains(history+exported, "-password") {
		t.Errorf("rows are missing, or a secret shows:\n%s\n%s", history, exported)
	}
	w.prints(words("state export acme/infra:prod --at "+before), "first-password")
	w.prints(words("audit --root acme/infra:prod"), "token:admin", "state.read", "writer", "state.write")

	for line, want := range map[string]string{
		"state show acme/infra:prod terraform_data.missing": "has no resource at",
		"state list acme/typo":                              "stategraph roots",
		"dependents acme/infra:prod terraform_data.missing": "has nothing at",
		"dependents terraform_data.db":                      "ROOT ADDRESS",
		"changes --since lately":                            "like 1h",
		"state rollback acme/infra:prod 99":                 "has no version for 99",
		"state rollback acme/infra:prod 7d":                 "had no state yet",
		"inventory --json --csv":                            "choose",
		"token create x --role boss --root *":               "is not a role",
		"token create x":                                    "which roots",
		"query DELETE":                                      "one SELECT",
	} {
		_, err := w.cli(words(line)...)
		wantError(t, err, want)
	}
	rows, err := w.cli("query", "--csv", "SELECT generate_series(1, 20000)")
	if wantError(t, err, "cut at 10000 rows"); strings.Count(rows, "\n") != 10001 {
		t.Errorf("%d lines were printed", strings.Count(rows, "\n"))
	}
}

func TestAPlanOfTheDefaultBranchTeachesWhatAnOldStateDoesNotMark(t *testing.T) {
	w := newWorld(t)
	const secret = "open-sesame"
	code := files{"main.tf": `resource "random_password" "db" { length = 20 }` + "\n" + data("login", `sensitive("`+secret+`")`), "a.tf": data("a", "1")}
	ada := w.laptop("terraform", "", code)
	ada.run("init")
	ada.run("apply -auto-approve")
	state := ada.run("state pull")
	hash := regexp.MustCompile(`"bcrypt_hash": ?"(.+?)"`).FindStringSubmatch(state)[1]
	ada.write(files{"old.tfstate": strings.ReplaceAll(state, `"sensitive_attributes"`, `"unread"`)})
	must(w.cli("state", "import", repoName, filepath.Join(ada.Dir, "old.tfstate")))
	if shown := w.prints(words("inventory --json"), "bcrypt_hash", secret); strings.Contains(shown, hash) {
		t.Errorf("a known sensitive attribute shows:\n%s", shown)
	}

	w.push(code)
	p := w.open(files{"a.tf": data("a", `"copy of `+secret+`"`)}).says("### Plan: 1 to change", "copy of (sensitive value)")
	if shown := w.prints(words("changes --json"), "terraform_data.login"); strings.Contains(shown, secret) {
		t.Errorf("the secret still shows:\n%s", shown)
	}
	p.neverSaid(secret)
}

func TestAStateSavedByPowerShellImportsLikeAnyOther(t *testing.T) {
	w := newWorld(t)
	original := string(must(os.ReadFile(w.stateOf(data("a", `"é \u0000 𝄞"`) + data("b", "123456789012345678901234567890")))))
	name := filepath.Join(t.TempDir(), "saved.tfstate")
	saved := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(original, "\n", "\r\n")))
	check(t, os.WriteFile(name, []byte(saved), 0o600))
	must(w.cli("state", "import", repoName, name))
	if exported := must(w.cli("state", "export", repoName)); exported != original {
		t.Errorf("the export differs:\n%s", exported)
	}
	w.prints(words("state show acme/infra terraform_data.b"), "123456789012345678901234567890")
	for want, content := range map[string]string{
		"cut short": saved[:len(saved)/2+1], "encrypted": `{"serial":1,"lineage":"l","encrypted_data":"AA=="}`, "format version 3": `{"version":3,"serial":1,"modules":[]}`,
	} {
		check(t, os.WriteFile(name, []byte(content), 0o600))
		_, err := w.cli("state", "import", "--replace", repoName, name)
		wantError(t, err, want)
	}
	w.prints(words("roots --csv"), "acme/infra,1,")
}

func TestKeysAreRotatedAndNeverMadeAnew(t *testing.T) {
	t.Parallel()
	w := startServer(t, sandbox.Options{Args: words("--history-retention 1s")}) // with its private PostgreSQL
	must(w.cli("state", "import", repoName, w.stateOf(data("a", "1"))))
	must(w.cli("state", "import", "--replace", repoName, w.stateOf(data("a", "2"))))
	w.prints(words("key rotate"), "first add one")
	name, fresh := filepath.Join(w.DataDir(), "encryption-key"), must(w.cli("key", "new"))
	old := must(os.ReadFile(name))
	check(t, os.WriteFile(name, []byte(string(old)+fresh), 0o600))
	w.prints(words("key rotate"), "Encrypted")

	check(t, w.Signal(syscall.SIGTERM)())
	check(t, os.WriteFile(name, old, 0o600))
	wantError(t, w.StartServer(t.Context()), "the database is encrypted with the key whose id is")
	check(t, os.Remove(name))
	wantError(t, w.StartServer(t.Context()), "--encryption-key-file")
	w.Env = append(w.Env, "STATEGRAPH_ENCRYPTION_KEY="+fresh)
	check(t, w.StartServer(t.Context()))
	w.wantInputs(repoName, files{"a": "2"})
	w.prints([]string{"query", "SELECT address FROM resources"}, "terraform_data.a")

	check(t, sandbox.Poll(w.ctx(), func() (bool, error) {
		_, err := w.cli("state", "export", repoName, "--at", "1")
		return err != nil && strings.Contains(err.Error(), "it has 2 to 2"), nil
	}))
	w.prints(words("audit --action state.forget"), "server", "before version 2")
}
