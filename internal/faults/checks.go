package faults

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

// check holds a ledger against every promise that it can speak to.
func check(entries []entry) error {
	return errors.Join(nothingLost(entries), nothingMadeTwice(entries), noOverlap(entries), onlyReviewed(entries),
		nothingBackwards(entries), noLockLeft(entries))
}

func broken(e entry, format string, args ...any) error {
	return fmt.Errorf("%s: %s", e.at.Format(clock), fmt.Sprintf(format, args...))
}

// nothingLost wants each object in the state, or named by a quarantine. A name excuses it until it has been in the state.
func nothingLost(entries []entry) (err error) {
	live, named := map[string]object{}, map[string]bool{}
	for _, e := range entries {
		switch {
		case e.write != nil && e.write.after == nil:
			delete(live, e.write.before.ID)
		case e.write != nil:
			live[e.write.after.ID] = *e.write.after
		case e.audit != nil:
			for id, o := range live {
				if e.audit.state[o.Name] == id {
					delete(named, id)
				} else if named[id] = named[id] || e.audit.says(o.Name, ""); !named[id] {
					err = errors.Join(err, broken(e, "%s is neither in the state nor named in a quarantine report", o))
					delete(live, id)
				}
			}
		}
	}
	return err
}

// says looks only at the object's line in a report's list of what may exist unrecorded. Its plan names much more.
func (a audit) says(name, words string) bool {
	return slices.ContainsFunc(a.reports, func(report string) bool {
		_, rest, _ := strings.Cut(report, "**May exist unrecorded:**")
		list, _, _ := strings.Cut(rest, "\n\n")
		_, rest, named := strings.Cut(list, "`"+address(name)+"`")
		line, _, _ := strings.Cut(rest, "\n")
		return named && strings.Contains(line, words)
	})
}

// nothingMadeTwice counts on a workload that replaces nothing, and never uses a name again. Only what a person has
// deleted may be made again.
func nothingMadeTwice(entries []entry) (err error) {
	made := map[string]string{}
	for _, e := range entries {
		switch w := e.write; {
		case w == nil:
		case w.before == nil:
			if first := made[w.after.Name]; first != "" {
				err = errors.Join(err, broken(e, "%s was made twice, as %s and %s", w.after.Name, first, w.after.ID))
			}
			made[w.after.Name] = w.after.ID
		case w.after == nil && w.byHand() && made[w.before.Name] == w.before.ID:
			delete(made, w.before.Name)
		}
	}
	return err
}

// apply is what one provider process has written, between the arrival of its first call and the effect of its last.
type apply struct {
	process     string
	first, last time.Time
	names       []string
}

func appliesIn(entries []entry) []*apply {
	byProcess := map[string]*apply{}
	for _, e := range entries {
		if e.write == nil || e.write.byHand() {
			continue
		}
		a := byProcess[e.write.process]
		if a == nil {
			a = &apply{process: e.write.process, first: e.write.began}
			byProcess[a.process] = a
		}
		if e.write.began.Before(a.first) {
			a.first = e.write.began
		}
		a.last, a.names = e.at, append(a.names, e.write.object().Name)
	}
	return slices.SortedFunc(maps.Values(byProcess), func(a, b *apply) int { return a.first.Compare(b.first) })
}

// noOverlap wants no two applies at once of which one writes what the other writes or reads.
func noOverlap(entries []entry) (err error) {
	applies := appliesIn(entries)
	for i, a := range applies {
		for _, b := range applies[i+1:] {
			if !b.first.Before(a.last) {
				break
			}
			for _, x := range a.names {
				if at := slices.IndexFunc(b.names, func(y string) bool { return x == y || parentOf(x) == y || parentOf(y) == x }); at >= 0 {
					err = errors.Join(err, fmt.Errorf("%s: two applies ran together: provider %s wrote %s, and provider %s wrote %s",
						b.first.Format(clock), a.process, x, b.process, b.names[at]))
				}
			}
		}
	}
	return err
}

// onlyReviewed wants each create, delete and new value in a plan to which a person had agreed by then.
func onlyReviewed(entries []entry) (err error) {
	reviewed := map[string]bool{}
	for _, e := range entries {
		for _, claim := range claimsOf(e.agreed) {
			reviewed[claim] = true
		}
		if e.write == nil || e.write.byHand() {
			continue
		}
		for _, claim := range e.write.claims() {
			if !reviewed[claim] {
				err = errors.Join(err, broken(e, "nobody had reviewed that %s: %s", claim, e.write))
			}
		}
	}
	return err
}

var (
	diffHeading = regexp.MustCompile(`^\s*# pretend_instance\.(\S+) will be (\w+)`)
	diffValue   = regexp.MustCompile(`^[+!]\s+"?(\w+)"?\s+= (?:"[^"]*" -> )?"([^"]*)"$`)
)

// claimsOf reads the engine's diff in a comment or a report, as a reviewer would.
func claimsOf(plans string) (claims []string) {
	var name string
	for line := range strings.SplitSeq(plans, "\n") {
		if heading := diffHeading.FindStringSubmatch(line); heading != nil {
			name, claims = heading[1], append(claims, heading[1]+" is "+heading[2])
		} else if value := diffValue.FindStringSubmatch(line); value != nil {
			claims = append(claims, name+" gets "+value[1]+" = "+value[2])
		}
	}
	return claims
}

// claims are what a plan must have said, in the words of claimsOf.
func (w write) claims() (claims []string) {
	if w.after == nil {
		return []string{w.before.Name + " is destroyed"}
	}
	var before object
	if w.before == nil {
		claims = append(claims, w.after.Name+" is created")
	} else {
		before = *w.before
	}
	if w.after.Value != before.Value {
		claims = append(claims, w.after.Name+" gets instance_type = "+w.after.Value)
	}
	for key, value := range w.after.Tags {
		if value != before.Tags[key] {
			claims = append(claims, w.after.Name+" gets "+key+" = "+value)
		}
	}
	return claims
}

// nothingBackwards wants each object's values applied in the order of the default branch. Some may be passed over.
func nothingBackwards(entries []entry) (err error) {
	landed, reached := map[string][]string{}, map[string]int{}
	for _, e := range entries {
		if e.landed != nil {
			landed[e.landed.Name] = append(landed[e.landed.Name], e.landed.Value)
		}
		// An update of its tags alone repeats the value that it has.
		if w := e.write; w != nil && !w.byHand() && w.after != nil && (w.before == nil || w.before.Value != w.after.Value) {
			switch at := slices.Index(landed[w.after.Name], w.after.Value); {
			case at < 0:
				err = errors.Join(err, broken(e, "a value was applied that the default branch never had: %s", w))
			case at < reached[w.after.Name]:
				err = errors.Join(err, broken(e, "an earlier value was applied after a later one: %s", w))
			default:
				reached[w.after.Name] = at
			}
		}
	}
	return err
}

func noLockLeft(entries []entry) (err error) {
	for _, e := range entries {
		if e.audit != nil && len(e.audit.locks) > 0 {
			err = errors.Join(err, broken(e, "locks are left while nothing runs: %s", strings.Join(e.audit.locks, "; ")))
		}
	}
	return err
}
