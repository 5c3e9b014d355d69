package graphstate

import "encoding/binary"

const maxDepth = 10000 // as in encoding/json

// scanner checks JSON, drops its spacing and finds its values, all in one pass. With encoding/json, each
// level of a state file takes two more. After a mistake it is at the end of its input, and returns nothing.
type scanner struct {
	in     []byte
	at     int
	out    []byte // the text before in[copied], less the spacing; it never moves
	copied int
	depth  int
	failed bool
}

// reset starts on other text, and overwrites what the scanner has returned.
func (s *scanner) reset(in []byte) {
	if cap(s.out) < len(in) {
		s.out = make([]byte, 0, len(in))
	}
	*s = scanner{in: in, out: s.out[:0]}
}

// ended reports whether the input was one whole value.
func (s *scanner) ended() bool {
	s.peek()
	return !s.failed && s.at == len(s.in)
}

func (s *scanner) fail() { s.failed, s.at, s.copied = true, len(s.in), len(s.in) }

// peek returns the next byte after any spacing, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.in) && s.in[s.at] > ' ' {
		return s.in[s.at]
	}
	return s.dropSpacing()
}

func (s *scanner) dropSpacing() byte {
	const eightSpaces = 0x2020202020202020
	s.out = append(s.out, s.in[s.copied:s.at]...)
	rest := s.in[s.at:]
	for len(rest) > 0 && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\t') {
		rest = rest[1:]
		for len(rest) >= 8 && binary.LittleEndian.Uint64(rest) == eightSpaces {
			rest = rest[8:]
		}
	}
	s.at = len(s.in) - len(rest)
	if s.copied = s.at; len(rest) == 0 {
		return 0
	}
	return rest[0]
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// mark returns the place of the next value, for textSince.
func (s *scanner) mark() int { return len(s.out) + s.at - s.copied }

func (s *scanner) textSince(mark int) []byte {
	if s.failed {
		return nil
	}
	s.out, s.copied = append(s.out, s.in[s.copied:s.at]...), s.at
	return s.out[mark:len(s.out):len(s.out)]
}

// value reads a value of any kind.
func (s *scanner) value() []byte {
	mark := s.mark()
	s.skip()
	return s.textSince(mark)
}

// members reads an object. The function gets each name, still quoted, and must read its value.
func (s *scanner) members(read func(name []byte)) {
	for more := s.open('{', '}'); more; more = s.next('}') {
		if name := s.name(); !s.failed {
			read(name)
		}
	}
}

// items reads a list. The function must read one item.
func (s *scanner) items(read func()) {
	for more := s.open('[', ']'); more; more = s.next(']') {
		read()
	}
}

// open reports whether a list or an object has a first item, and next whether it has another.
func (s *scanner) open(opening, closing byte) bool {
	if !s.accept(opening) || s.depth == maxDepth {
		s.fail()
	}
	if s.failed || s.accept(closing) {
		return false
	}
	s.depth++
	return true
}

func (s *scanner) next(closing byte) bool {
	if s.accept(',') {
		return true
	}
	if s.depth--; !s.accept(closing) {
		s.fail()
	}
	return false
}

func (s *scanner) name() []byte {
	if s.peek() != '"' {
		s.fail()
		return nil
	}
	start := s.at
	s.skipString()
	name := s.in[start:s.at]
	if !s.accept(':') {
		s.fail()
	}
	return name
}

func (s *scanner) skip() {
	switch s.peek() {
	case '"':
		s.skipString()
	case '{':
		for more := s.open('{', '}'); more; more = s.next('}') {
			s.name()
			s.skip()
		}
	case '[':
		for more := s.open('[', ']'); more; more = s.next(']') {
			s.skip()
		}
	case 't':
		s.skipWord("true")
	case 'f':
		s.skipWord("false")
	case 'n':
		s.skipWord("null")
	default:
		s.skipNumber()
	}
}

func (s *scanner) skipWord(word string) {
	if end := s.at + len(word); end <= len(s.in) && string(s.in[s.at:end]) == word {
		s.at = end
	} else {
		s.fail()
	}
}

func (s *scanner) skipString() {
	in := s.in
	for at := s.at + 1; at < len(in) && in[at] >= ' '; at++ {
		switch in[at] {
		case '"':
			s.at = at + 1
			return
		case '\\':
			if s.at = at + 1; !s.skipEscape() {
				s.fail()
				return
			}
			at = s.at - 1
		}
	}
	s.fail()
}

func (s *scanner) skipEscape() bool {
	const hex = "0123456789abcdefABCDEF"
	return s.skipOne(`"\/bfnrt`) || s.skipOne("u") && s.skipOne(hex) && s.skipOne(hex) && s.skipOne(hex) && s.skipOne(hex)
}

func (s *scanner) skipNumber() {
	s.skipOne("-")
	valid := s.skipOne("0") || s.skipDigits()
	if valid && s.skipOne(".") {
		valid = s.skipDigits()
	}
	if valid && s.skipOne("eE") {
		s.skipOne("+-")
		valid = s.skipDigits()
	}
	if !valid {
		s.fail()
	}
}

func (s *scanner) skipDigits() bool {
	start := s.at
	for s.at < len(s.in) && s.in[s.at] >= '0' && s.in[s.at] <= '9' {
		s.at++
	}
	return s.at > start
}

func (s *scanner) skipOne(of string) bool {
	for i := 0; i < len(of) && s.at < len(s.in); i++ {
		if s.in[s.at] == of[i] {
			s.at++
			return true
		}
	}
	return false
}
