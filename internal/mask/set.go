// Package mask finds the secrets in the objects of a state, and makes copies that hold none.
package mask

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Text stands in for a secret. It is stored, and the views know it.
const Text = "(sensitive value)"

const (
	// Shorter secrets are masked only in their own object, or all text would be lost.
	minBytes = 4
	// Short words are often part of the name of an attribute.
	minBytesInKey = 8
)

// Set is a growing set of secrets. It is safe for concurrent use, and its zero value is empty.
type Set struct {
	mu      sync.RWMutex
	forms   map[string]bool
	lengths map[[minBytes]byte][]int // of the forms, by their first bytes
}

// Add adds a secret, also as it stands inside JSON, a URL or base64.
func (s *Set) Add(secret string) {
	if len(secret) < minBytes {
		return
	}
	escaped, _ := json.Marshal(secret) // a string always encodes
	plainlyEscaped := bytes.TrimSpace(encode(secret))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forms == nil {
		s.forms, s.lengths = map[string]bool{}, map[[minBytes]byte][]int{}
	}
	for _, form := range []string{
		secret, string(escaped[1 : len(escaped)-1]), string(plainlyEscaped[1 : len(plainlyEscaped)-1]),
		url.QueryEscape(secret), url.PathEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret)),
	} {
		s.forms[form] = true
		if start := [minBytes]byte([]byte(form[:minBytes])); !slices.Contains(s.lengths[start], len(form)) {
			s.lengths[start] = append(s.lengths[start], len(form))
		}
	}
}

// Has reports whether the secret has been added.
func (s *Set) Has(secret string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.forms[secret]
}

// find appends where in text the secrets of at least that many bytes are.
func (s *Set) find(spans [][2]int, text string, least int) [][2]int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for at := 0; len(s.forms) > 0 && at+minBytes <= len(text); at++ {
		for _, length := range s.lengths[[minBytes]byte([]byte(text[at:at+minBytes]))] {
			if length >= least && at+length <= len(text) && s.forms[text[at:at+length]] {
				spans = append(spans, [2]int{at, at + length})
			}
		}
	}
	return spans
}

// Sets mask together, so that secrets which overlap leave nothing of each other.
type Sets []*Set

// Hide masks the secrets in text.
func (sets Sets) Hide(text string) string { return sets.hide(text, minBytes) }

func (sets Sets) hide(text string, least int) string {
	if before, after, masked := strings.Cut(text, Text); masked {
		parts := append([]string{before}, strings.Split(after, Text)...)
		for i, part := range parts {
			parts[i] = sets.hide(part, least)
		}
		return strings.Join(parts, Text)
	}
	var spans [][2]int
	for _, set := range sets {
		spans = set.find(spans, text, least)
	}
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var hidden strings.Builder
	done := 0
	for i, span := range spans {
		if i == 0 || span[0] > done {
			hidden.WriteString(text[done:span[0]] + Text)
		}
		done = max(done, span[1])
	}
	return hidden.String() + text[done:]
}

// In reports whether a JSON document holds any of the secrets.
func (sets Sets) In(document []byte) bool {
	holds := func(text string) bool {
		return slices.ContainsFunc(sets, func(set *Set) bool { return len(set.find(nil, text, minBytes)) > 0 })
	}
	if !bytes.ContainsRune(document, '\\') {
		return holds(string(document))
	}
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if text, ok := textOf(token); ok && holds(text) || err != nil {
			return err == nil
		}
	}
}
