package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stategraph/internal/rig"
)

// checkPlan holds a plan's JSON against the change, so that a broken run cannot look fast.
func (c change) checkPlan(plan []byte) error {
	changes, err := rig.Changes(plan)
	if err != nil {
		return err
	}
	got, want := slices.Sorted(maps.Keys(changes)), slices.Sorted(slices.Values(c.addresses))
	if !slices.Equal(got, want) {
		return fmt.Errorf("the plan changes %d addresses, %.300s, and not %d, %.300s", len(got), fmt.Sprint(got), len(want), fmt.Sprint(want))
	}
	for address, planned := range changes {
		text, err := json.Marshal(planned)
		if err != nil || !bytes.Contains(text, []byte(`"actions":["update"]`)) || !bytes.Contains(text, []byte(strconv.Quote(c.shows))) {
			return fmt.Errorf("the plan does not update %s to %q: %s", address, c.shows, text)
		}
	}
	return nil
}

var listedChange = regexp.MustCompile("(?m)^- (?:change|\\*\\*replace\\*\\*) `([^`]+)`")

// checkComment does the same for a comment, which has no room to list every address of a large plan.
func (c change) checkComment(body string) error {
	verb := "change"
	if c.replaces {
		verb = "replace"
	}
	listed := listedChange.FindAllStringSubmatch(body, -1)
	var problem string
	switch want := fmt.Sprintf("Plan: %s to %s", count(len(c.addresses)), verb); {
	case headline(body) != want:
		problem = "is not headed " + want
	case len(listed) == 0 || slices.ContainsFunc(listed, func(line []string) bool { return !slices.Contains(c.addresses, line[1]) }):
		problem = "lists other addresses than " + c.addresses[0]
	case !strings.Contains(body, strconv.Quote(c.shows)):
		problem = "does not show the value " + c.shows
	case strings.Contains(body, "imported state differs"):
		problem = "says that the state does not match the code"
	default:
		return nil
	}
	return fmt.Errorf("the comment %s:\n%.3000s", problem, body)
}

func headline(comment string) string {
	_, rest, _ := strings.Cut(comment, "### ")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// isFinal reports whether the server has no more to say about a plan, for good or ill.
func isFinal(comment string) bool {
	return !slices.Contains([]string{"", "Planning", "Waiting"}, headline(comment))
}
