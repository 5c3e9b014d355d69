package settings

import (
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// glob is a folder or a doublestar pattern: clean, valid, and relative to the top of the repository.
// It is in Unicode's composed form, since macOS and Linux may spell one accented name differently.
type glob string

// maxAlternatives bounds the work of matching, which tries every combination of {a,b} groups.
const maxAlternatives = 1000

var (
	characterClass = regexp.MustCompile(`\[[^\]]+\]`)
	innermostGroup = regexp.MustCompile(`\{[^{}]*\}`)
)

func (g glob) isLiteral() bool { return !strings.ContainsAny(string(g), "*?[{") }

func (g glob) matches(dir string) bool {
	dir = norm.NFC.String(dir)
	// The top folder has no name, so "*" and ".*" must not take "." for one.
	if g.isLiteral() || dir == "." {
		return string(g) == dir || g == "**"
	}
	return doublestar.MatchUnvalidated(string(g), dir)
}

// measure returns a depth that every matching folder has at least, and the number of ways to
// choose from the {a,b} groups.
func (g glob) measure() (depth int, alternatives float64) {
	alternatives = 1
	flat := characterClass.ReplaceAllString(string(g), "?")
	for innermostGroup.MatchString(flat) {
		flat = innermostGroup.ReplaceAllStringFunc(flat, func(group string) string {
			alternatives *= float64(strings.Count(group, ",") + 1)
			if strings.Contains(group, "**") {
				return "**"
			}
			return "?"
		})
	}
	for segment := range strings.SplitSeq(flat, "/") {
		if segment != "." && !strings.Contains(segment, "**") {
			depth++
		}
	}
	return depth, alternatives
}
