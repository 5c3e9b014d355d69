package eval

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"stategraph/runner/internal/syntax"
)

// A few lines can describe a value that fills all memory, or loops that never end. Beyond these bounds
// a value is unknown, which only widens a slice.
const (
	maxValueBytes = 16 << 20
	elementBytes  = 64
	maxIterations = 100_000
)

// Affordable returns the value, or an unknown one if it is too large.
func Affordable(value cty.Value) cty.Value {
	size := 0
	for _, part := range cty.DeepValues(value) {
		size += elementBytes
		if part.Type() == cty.String && part.IsKnown() && !part.IsNull() {
			size += len(part.AsString())
		}
		if size > maxValueBytes {
			return cty.DynamicVal
		}
	}
	return value
}

// meter counts the iterations of loops.
type meter struct{ iterations int }

func (m *meter) spent() bool { return m.iterations > maxIterations }

// admit returns the collection of a loop, or an unknown one once there have been too many iterations.
func (m *meter) admit(collection cty.Value) cty.Value {
	if collection.IsKnown() && !collection.IsNull() && collection.CanIterateElements() {
		m.iterations += collection.LengthInt()
	}
	if m.spent() {
		return cty.DynamicVal
	}
	return collection
}

var widePadding = regexp.MustCompile(`%[^a-zA-Z%]*\d{5}`)

// unlessWide guards a function whose first argument is a format.
func unlessWide(format implementation) implementation {
	return func(args []cty.Value) cty.Value {
		if len(args) > 0 {
			if spec, _ := text(args[0]); widePadding.MatchString(spec) {
				return cty.DynamicVal
			}
		}
		return format(args)
	}
}

// decodeJSON guards the library's decoder, which recurses without a limit.
func decodeJSON(s []string) cty.Value {
	if syntax.CheckJSONNesting("", []byte(s[0])) != nil {
		return cty.DynamicVal
	}
	return call(stdlib.JSONDecodeFunc, cty.StringVal(s[0]))
}
