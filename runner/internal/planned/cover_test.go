package planned

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"stategraph/runner/internal/secret"
)

// update returns the change of a plan with one update. The fields are added to the engine's "change".
func update(t *testing.T, fields string) Change {
	t.Helper()
	plan, err := Parse(fmt.Appendf(nil, `{"resource_changes": [{"address": "a.b", "provider_name": "p", "change": {
		"actions": ["update"], "before": {"size": 1, "tags": {"team": "red"}}, %s}}]}`, fields), &secret.Set{})
	if err != nil || len(plan.Changes) != 1 {
		t.Fatalf("got %v, %v; want one change", plan, err)
	}
	return plan.Changes[0]
}

func TestBeyondComparesValues(t *testing.T) {
	const (
		resized     = `"after": {"size": 2, "tags": {"team": "red"}}`
		retagged    = `"after": {"size": 1, "tags": {"team": "blue"}}`
		both        = `"after": {"size": 2, "tags": {"team": "blue"}}`
		unknownTags = `"after": {"size": 1}, "after_unknown": {"tags": true}`
	)
	for _, test := range []struct{ name, reviewed, now, want string }{
		{"the same", both, both, ""},
		{"partly done already", both, resized, ""},
		{"a reviewed unknown", unknownTags, retagged, ""},
		{"one more attribute", resized, both, `tags.team becomes "blue"; the reviewed plan did not change it`},
		{"another value", resized, `"after": {"size": 3, "tags": {"team": "red"}}`, "size becomes 3; the reviewed plan had 2"},
		{"a removed attribute", resized, `"after": {"size": 2}`, "tags.team becomes null; the reviewed plan did not change it"},
		{"newly unknown", retagged, unknownTags, "tags becomes (known after apply); the reviewed plan did not change it"},
		{
			"numbers that floats confuse", `"after": {"size": 9007199254740992}`, `"after": {"size": 9007199254740993}`,
			"size becomes 9007199254740993; the reviewed plan had 9007199254740992",
		},
		{
			"another secret", `"after": {"size": "hush-1"}, "after_sensitive": {"size": true}`, `"after": {"size": "hush-2"}, "after_sensitive": {"size": true}`,
			"size becomes (sensitive value); the reviewed plan had (sensitive value)",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := update(t, test.now).Beyond([]Change{update(t, test.reviewed)}); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestBeyondComparesWhatIsDone(t *testing.T) {
	reviewed := update(t, `"after": {"size": 2}`)
	for _, test := range []struct {
		edit func(*Change)
		want string
	}{
		{func(c *Change) { c.Address = "a.b[0]" }, "not in the reviewed plan"},
		{func(c *Change) { c.Deposed = "0badc0de" }, "not in the reviewed plan"},
		{func(c *Change) { c.Action = DeleteThenCreate }, "the reviewed plan had it as update"},
		{func(c *Change) { c.Provider = "q" }, "the reviewed plan used the provider p"},
		{func(c *Change) { c.Import = "digest" }, "its import differs from the reviewed plan"},
		{func(c *Change) { c.Previous = "a.old" }, "its move differs from the reviewed plan"},
	} {
		now := reviewed
		test.edit(&now)
		if got := now.Beyond([]Change{reviewed}); got != test.want {
			t.Errorf("%+v: got %q, want %q", now, got, test.want)
		}
	}
}

func TestBeyondAddsUpReviews(t *testing.T) {
	reviews := []Change{update(t, `"after": {"size": 2, "tags": {"team": "red"}}`), update(t, `"after": {"size": 1, "tags": {"team": "blue"}}`)}
	if got := update(t, `"after": {"size": 2, "tags": {"team": "blue"}}`).Beyond(reviews); got != "" {
		t.Errorf("two reviews should cover their sum, got %q", got)
	}
}

func TestChangeHoldsNoSecret(t *testing.T) {
	stored, err := json.Marshal(update(t, `"after_sensitive": {"input": true},
		"after": {"input": {"hush-key": "hush-value"}, "output": {"copy": "a hush-value b", "hush-value": 1}}`))
	if err != nil || strings.Contains(string(stored), "hush") {
		t.Errorf("got %s, %v", stored, err)
	}
}
