package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"go.yaml.in/yaml/v3"
)

// parser collects problems instead of stopping, so that one edit can fix them all.
type parser struct {
	problems []problem
}

type problem struct {
	line int
	text string
}

func (p problem) Error() string { return fmt.Sprintf("%s:%d: %s", FileName, p.line, p.text) }

func (p *parser) report(line int, format string, args ...any) {
	p.problems = append(p.problems, problem{line, fmt.Sprintf(format, args...)})
}

// err lists the problems by line, once each however many aliases led to them.
func (p *parser) err() error {
	slices.SortFunc(p.problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.text, b.text))
	})
	var errs []error
	for _, problem := range slices.Compact(p.problems) {
		errs = append(errs, problem)
	}
	return errors.Join(errs...)
}

// synonyms are other tools' words for our keys.
var synonyms = map[string]string{
	"projects": "roots", "stacks": "roots", "exclude": "ignore",
	"directory": "dir", "folder": "dir", "path": "dir", "tfvars": "var_files",
}

func (p *parser) reportUnknownKey(key *yaml.Node, known []string) {
	const maxTypos = 2
	name := strings.ToLower(key.Value)
	name = cmp.Or(synonyms[name], name)
	typos := func(choice string) int { return levenshtein.Distance(name, choice, nil) }
	nearest := slices.MinFunc(known, func(a, b string) int { return typos(a) - typos(b) })

	fix := "the keys here are " + strings.Join(known, ", ")
	switch {
	case typos(nearest) <= maxTypos:
		fix = "did you mean " + nearest + "?"
	case slices.Contains(entryKeys, name):
		fix = "it belongs in an entry of roots"
	case slices.Contains(topKeys, name):
		fix = "it belongs at the top level, without indentation"
	}
	p.report(key.Line, "unknown key %.80q: %s", key.Value, fix)
}
