package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"stategraph/internal/api"
	"stategraph/internal/client"
)

// subjects is how many different things each question is timed on, after as many to warm up.
const subjects = 300

// question asks about one group of one root, and returns its answer and the right one.
type question func(ctx context.Context, e *estate, root, group int) (got, want []string, err error)

var questions = []struct {
	about string
	ask   question
}{
	{"a lookup by cloud id", lookUp},
	{"the dependents of an address", func(ctx context.Context, e *estate, root, group int) ([]string, []string, error) {
		return e.dependents(ctx, root, group, url.Values{"root": {estateRoot(root)}, "address": {databaseOf(group)}})
	}},
	{"the dependents of a cloud id", func(ctx context.Context, e *estate, root, group int) ([]string, []string, error) {
		return e.dependents(ctx, root, group, url.Values{"id": {idIn(root, databaseOf(group))}})
	}},
}

func (b *bench) questions(ctx context.Context) (err error) {
	var estates [2]*estate
	for i, perRoot := range []int{b.size(100), b.size(10_000)} {
		var e *estate
		if e, err = b.newEstate(ctx, perRoot); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, e.close()) }()
		estates[i] = e
	}
	small, large := estates[0], estates[1]
	for _, q := range questions {
		b.progress("asking for %s", q.about)
		// The two take turns, so that whatever else the machine does slows both.
		var samples [2][]sample
		for n := range 2 * subjects {
			for i, e := range estates {
				taken, err := e.time(ctx, q.ask, n)
				if err != nil {
					return e.explain(fmt.Errorf("%s: %w", q.about, err))
				}
				if n >= subjects {
					samples[i] = append(samples[i], taken)
				}
			}
		}
		for i, e := range estates {
			slices.SortFunc(samples[i], byTime)
			b.report.details.set(q.about+": median, 95th percentile", e.name, milliseconds(median(samples[i]))+", "+milliseconds(samples[i][subjects*95/100]))
		}
		b.report.within(q.about+", among "+large.name, median(samples[1]).time, median(samples[0]).time, "among "+small.name, 2)
	}
	for _, e := range estates {
		rows, size, err := e.changeOne(ctx)
		if err != nil {
			return e.explain(err)
		}
		b.report.details.set("history added by one changed resource", e.name, fmt.Sprintf("%s rows, %s bytes", count(rows), count(size)))
	}
	return nil
}

// time asks about the nth subject. The stride is a prime, so subjects lie far apart and repeat only when all are used.
func (e *estate) time(ctx context.Context, ask question, n int) (sample, error) {
	subject, start := n*7919%(estateRoots*e.groups), time.Now()
	got, want, err := ask(ctx, e, subject%estateRoots, subject/estateRoots)
	taken := sample{time: time.Since(start)}
	slices.Sort(got)
	slices.Sort(want)
	if err == nil && !slices.Equal(got, want) {
		err = fmt.Errorf("the answer is %q, and should be %q", got, want)
	}
	return taken, err
}

func lookUp(ctx context.Context, e *estate, root, group int) (got, want []string, err error) {
	found, _, err := client.List[api.Resource](ctx, e.client, "resources", url.Values{"id": {idIn(root, databaseOf(group))}}, api.DefaultLimit)
	for _, r := range found {
		got = append(got, r.Root+" "+r.Address)
	}
	return got, []string{estateRoot(root) + " " + databaseOf(group)}, err
}

// dependents expects a database's app, the app's record, and the record in the next root that holds the database's id.
func (e *estate) dependents(ctx context.Context, root, group int, subject url.Values) (got, want []string, err error) {
	found, _, err := client.List[api.Relative](ctx, e.client, "dependents", subject, api.DefaultLimit)
	word := func(root, address string, inferred bool) string {
		return fmt.Sprintf("%s %s inferred=%t", root, address, inferred)
	}
	for _, r := range found {
		got = append(got, word(r.Root, r.Address, r.Inferred))
	}
	app, record := strings.Replace(databaseOf(group), "database", "app", 1), strings.Replace(databaseOf(group), "database", "dns", 1)
	return got, []string{word(estateRoot(root), app, false), word(estateRoot(root), record, false), word(estateRoot(root+1), record, true)}, err
}

func milliseconds(s sample) string { return fmt.Sprintf("%.2f ms", 1000*s.time.Seconds()) }
