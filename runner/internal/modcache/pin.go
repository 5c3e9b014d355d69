package modcache

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"stategraph/runner/internal/module"
)

// tagLife is how long a git tag is taken not to have moved.
const tagLife = time.Hour

// call is the source and version that a module block names. It is zero if either is an expression.
type call struct{ Source, Version string }

func callOf(block *module.Declaration) call {
	source, literalSource := block.Text("source")
	version, literalVersion := block.Text("version")
	if !literalSource || !literalVersion && block.Attribute("version") != nil {
		return call{}
	}
	return call{source, version}
}

// pin says how firmly a call names its content.
type pin int

const (
	floating pin = iota
	tagged
	exact
)

var (
	exactVersion = regexp.MustCompile(`^\s*=?\s*v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)\s*$`)
	gitSource    = regexp.MustCompile(`^(git::\w+://|(git::)?\w+@[\w.-]+:|github\.com/|bitbucket\.org/)`)
	commitHash   = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	releaseTag   = regexp.MustCompile(`^v?\d+\.\d+\.\d+$`)
)

func (c call) pin() pin {
	switch ref := refOf(c.Source); {
	case exactVersion.MatchString(c.Version): // only a registry's module may have one
		return exact
	case c.Version != "" || !gitSource.MatchString(c.Source):
		return floating
	case commitHash.MatchString(ref):
		return exact
	case releaseTag.MatchString(ref):
		return tagged
	}
	return floating
}

func refOf(source string) string {
	_, query, _ := strings.Cut(source, "?")
	values, _ := url.ParseQuery(query)
	return strings.Join(values["ref"], " ")
}

// fetchedAs reports whether the engine took the call to mean what it means here. Otherwise a pull
// request that the two read differently could put any content under any name.
func (c call) fetchedAs(record module.Record) bool {
	return gist(c.Source) == gist(record.Source) && refOf(c.Source) == refOf(record.Source) &&
		exactVersion.ReplaceAllString(c.Version, "$1") == strings.TrimPrefix(record.Version, "v")
}

var (
	impliedStart = regexp.MustCompile(`^(git::)?(https://|ssh://)?(registry\.(terraform\.io|opentofu\.org)/)?`)
	separator    = regexp.MustCompile(`(\.git)?([:/]+|$)`)
)

// gist drops what the engine adds to a source as it records it.
func gist(source string) string {
	source, _, _ = strings.Cut(strings.ToLower(source), "?")
	return strings.TrimRight(separator.ReplaceAllString(impliedStart.ReplaceAllString(source, ""), "/"), "/")
}

var subdirectory = regexp.MustCompile(`([^:/])//[^?]*`)

// samePackage reports whether the engine downloads once for both.
func samePackage(a, b module.Record) bool {
	return a.Version == b.Version && subdirectory.ReplaceAllString(a.Source, "$1") == subdirectory.ReplaceAllString(b.Source, "$1")
}
