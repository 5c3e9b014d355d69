// Package access decides who may do what: tokens, their roles, and the roots that they cover.
package access

import (
	"regexp"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/internal/api"
)

// Role is what a token may do. Each includes those before it.
type Role string

// The roles.
const (
	Reader   Role = "reader"   // asks questions, and sees masked values
	Operator Role = "operator" // approves and cancels runs, and releases locks
	State    Role = "state"    // reads and writes raw state
	Admin    Role = "admin"
)

// Roles lists them, the weakest first.
var Roles = []Role{Reader, Operator, State, Admin}

// Includes reports whether r may do all that other may.
func (r Role) Includes(other Role) bool { return slices.Index(Roles, r) >= slices.Index(Roles, other) }

// Caller is whoever has shown a token.
type Caller struct {
	Name  string // as the history and the audit log have it
	Role  Role
	Roots Globs
}

// Globs is some patterns of root names, in which * stands for any text.
type Globs []string

const (
	maxGlobs = 100
	maxStars = 8
)

// ParseGlobs checks the patterns, and spells them as root names are spelt.
func ParseGlobs(patterns []string) (Globs, error) {
	if len(patterns) > maxGlobs {
		return nil, api.Invalid("give at most %d patterns of roots", maxGlobs)
	}
	globs := Globs{}
	for _, pattern := range patterns {
		pattern = strings.TrimSpace(pattern)
		switch stars := strings.Count(pattern, "*"); {
		case stars == 0:
			root, err := graphstate.ParseRoot(pattern)
			if err != nil {
				return nil, api.Invalid("%v; or use * for any text, as in acme/*", err)
			}
			pattern = root.String()
		case stars > maxStars || len(pattern) > 1024 || strings.ContainsFunc(pattern, func(r rune) bool { return r < ' ' }):
			return nil, api.Invalid("%.80q is not a pattern of roots: write it like acme/infra:envs/*, with at most %d stars", pattern, maxStars)
		case strings.HasSuffix(pattern, "@"+graphstate.DefaultWorkspace):
			return nil, api.Invalid("%.80q would match nothing, because a root's name leaves out the default workspace", pattern)
		default:
			repo := strings.IndexAny(pattern, ":@*")
			pattern = strings.ToLower(pattern[:repo]) + pattern[repo:]
		}
		if !slices.Contains(globs, pattern) {
			globs = append(globs, pattern)
		}
	}
	return globs, nil
}

// Matcher returns a test of whether any pattern matches a root's name.
func (g Globs) Matcher() func(root string) bool {
	patterns := make([]string, len(g))
	for i, glob := range g {
		patterns[i] = strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(glob, "\uFFFD")), `\*`, ".*")
	}
	expression := regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$")
	return func(root string) bool { return len(g) > 0 && expression.MatchString(root) }
}

// Match is that test, for one name.
func (g Globs) Match(root string) bool { return g.Matcher()(root) }

// All reports whether every root matches, present and future.
func (g Globs) All() bool {
	return slices.ContainsFunc(g, func(glob string) bool { return glob != "" && strings.Trim(glob, "*") == "" })
}

var toLike = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`, `*`, `%`)

// Like returns the patterns for SQL's LIKE ANY.
func (g Globs) Like() []string {
	patterns := make([]string, len(g))
	for i, glob := range g {
		patterns[i] = toLike.Replace(glob)
	}
	return patterns
}
