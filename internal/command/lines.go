package command

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// Markdown hides an unclosed HTML comment only if it starts a line.
	hidden = regexp.MustCompile(`(?s)(?m:^) *<!--.*?(-->|$)|<!--.*?-->`)
	fence  = regexp.MustCompile("^(```+|~~~+) *[\\w-]*$")
	inCode = regexp.MustCompile("^`+([^`]+)`+\\.?$")
	// What follows these is a signature, or an earlier message that the mail client may not have quoted.
	mailTrailer = regexp.MustCompile(`(?i)^(On .* wrote:|From: .*|-+ ?(Original|Forwarded) Message ?-+|_{20,}|--)$`)
)

// ownLines returns the lines that the author wrote and that a reader sees, without code markup.
func ownLines(comment string) []string {
	text := hidden.ReplaceAllString(strings.Map(plain, comment), " ")
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if mailTrailer.MatchString(line) {
			break
		}
		if line != "" && line[0] != '>' && !fence.MatchString(line) {
			lines = append(lines, strings.TrimSpace(inCode.ReplaceAllString(line, "$1")))
		}
	}
	return lines
}

// plain leaves one kind of line break and one kind of space, and drops what cannot be seen.
func plain(r rune) rune {
	switch {
	case r == '\n' || r == '\r':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Cc):
		return -1
	}
	return r
}
