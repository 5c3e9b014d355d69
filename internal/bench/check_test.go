package main

import (
	"os"
	"strings"
	"testing"
)

var oneTag = change{addresses: []string{"terraform_data.app"}, shows: "blue"}

func TestOnlyTheExpectedCommentCounts(t *testing.T) {
	read := func(name string) string {
		golden, err := os.ReadFile("../../cmd/stategraph/testdata/" + name + ".md")
		if err != nil {
			t.Fatal(err)
		}
		return string(golden)
	}
	good := read("one-tag-planned")
	if err := oneTag.checkComment(good); err != nil || !isFinal(good) {
		t.Errorf("the right comment is refused, or is not final: %v", err)
	}
	if isFinal(read("planning")) || isFinal(read("waiting")) || !isFinal(read("error")) {
		t.Error("a run's end is misjudged")
	}
	for name, bad := range map[string]string{
		"an error":         read("error"),
		"more changes":     strings.Replace(good, "1 to change", "1 to change, 1 output", 1),
		"another resource": strings.ReplaceAll(good, "terraform_data.app", "terraform_data.db"),
		"another value":    strings.ReplaceAll(good, "blue", "bluer"),
	} {
		if oneTag.checkComment(bad) == nil {
			t.Errorf("a comment with %s counts", name)
		}
	}
}

func TestOnlyTheExpectedPlanCounts(t *testing.T) {
	const good = `{"resource_changes": [
		{"address": "terraform_data.app", "change": {"actions": ["update"], "after": {"team": "blue"}}},
		{"address": "terraform_data.db", "change": {"actions": ["no-op"]}}]}`
	if err := oneTag.checkPlan([]byte(good)); err != nil {
		t.Error(err)
	}
	for _, edit := range [][2]string{{"update", "no-op"}, {"update", "create"}, {"no-op", "update"}, {"blue", "red"}} {
		if oneTag.checkPlan([]byte(strings.Replace(good, edit[0], edit[1], 1))) == nil {
			t.Errorf("a plan with %s for %s counts", edit[1], edit[0])
		}
	}
}
