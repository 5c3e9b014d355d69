package syntax

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// MaxNesting bounds the depth of a syntax tree. Parsers recurse, and Go cannot recover from a stack overflow.
const MaxNesting = 1000

// LimitError refuses input that is beyond a stated limit.
type LimitError struct {
	Where string
	What  string
}

func (e *LimitError) Error() string { return e.Where + ": " + e.What }

func tooDeep(path string, line int) error {
	return &LimitError{
		Where: fmt.Sprintf("%s:%d", path, line),
		What:  fmt.Sprintf("blocks, brackets and operators nest more than %d deep; split the expression into locals", MaxNesting),
	}
}

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// level is an open bracket, with the operators of the expression that is being read inside it.
type level struct {
	closer    hclsyntax.TokenType
	operators int
	multiline bool // a newline does not end the expression
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// mostDepth counts the characters that can add to the depth, which spares most text a second lexing.
func mostDepth(source []byte) (depth int) {
	for _, c := range source {
		switch c {
		case '[':
			depth += 2
		case '{', '(', '!', '-', '+', '*', '/', '%', '&', '|', '?', '=', '<', '>':
			depth++
		}
	}
	return depth
}

func checkNesting(lex lexer, source []byte, path string, start hcl.Pos) error {
	if mostDepth(source) <= MaxNesting {
		return nil
	}
	tokens, _ := lex(source, path, start) // the parser reports the same errors
	stack, depth, directives := []level{{closer: hclsyntax.TokenEOF}}, 0, 0
	previous := hclsyntax.TokenNil
	for _, token := range tokens {
		top := &stack[len(stack)-1]
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if token.Type == hclsyntax.TokenOBrack { // an index wraps what stands before it
				top.operators++
				depth++
			}
			stack = append(stack, level{closer: closers[token.Type], multiline: token.Type != hclsyntax.TokenOBrace})
			depth++
		case top.closer:
			depth -= top.operators + 1
			stack = stack[:len(stack)-1]
		case hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment:
			endsLine := token.Bytes[len(token.Bytes)-1] == '\n'
			if token.Type == hclsyntax.TokenComma || endsLine && !top.multiline {
				depth -= top.operators
				top.operators = 0
			}
			if token.Type != hclsyntax.TokenComma {
				continue
			}
		case hclsyntax.TokenIdent:
			switch word := string(token.Bytes); {
			case previous == hclsyntax.TokenOBrace && word == "for":
				top.multiline = true
			case previous == hclsyntax.TokenTemplateControl && (word == "if" || word == "for"):
				directives++
			case previous == hclsyntax.TokenTemplateControl && (word == "endif" || word == "endfor"):
				directives = max(directives-1, 0)
			}
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash,
			hclsyntax.TokenPercent, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenQuestion, hclsyntax.TokenEqualOp,
			hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			top.operators++
			depth++
		}
		if depth+directives > MaxNesting {
			return tooDeep(path, token.Range.Start.Line)
		}
		previous = token.Type
	}
	return nil
}

// CheckJSONNesting returns a *LimitError for JSON that nests too deep, whether or not it is valid.
func CheckJSONNesting(path string, source []byte) error {
	line, depth, inString := 1, 0, false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\n':
			line++
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		case c == '[' || c == '{':
			if depth++; depth > MaxNesting {
				return tooDeep(path, line)
			}
		}
	}
	return nil
}
