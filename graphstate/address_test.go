package graphstate_test

import (
	"slices"
	"strings"
	"testing"

	"stategraph/graphstate"
)

var addresses = []struct {
	text, canonical string
	node            graphstate.Node
}{
	{`aws_instance.web`, `aws_instance.web`, "aws_instance.web"},
	{`aws_instance.web[0]`, `aws_instance.web[0]`, "aws_instance.web"},
	{`aws_instance.web["0"]`, `aws_instance.web["0"]`, "aws_instance.web"},
	{`aws_instance.web[""]`, `aws_instance.web[""]`, "aws_instance.web"},
	{` aws_instance . web[ 007 ]`, `aws_instance.web[7]`, "aws_instance.web"},
	{`data.aws_ami.my-image`, `data.aws_ami.my-image`, "data.aws_ami.my-image"},
	{`module.app["eu.west"].module.db[2].a.b["]"]`, `module.app["eu.west"].module.db[2].a.b["]"]`, "module.app.module.db.a.b"},
	{`a.b["\u00e9\"\\\n\u0000"]`, `a.b["é\"\\\n\u0000"]`, "a.b"},
	{`a.b["$${x} %%{y}"]`, `a.b["$${x} %%{y}"]`, "a.b"},
	{`a.b["\u0024$${x}"]`, `a.b["$$${x}"]`, "a.b"},
}

func TestParseAddress(t *testing.T) {
	for _, tc := range addresses {
		address, err := graphstate.ParseAddress(tc.text)
		if err != nil || address.String() != tc.canonical || address.Node() != tc.node {
			t.Errorf("ParseAddress(%s) = %s of node %s, %v; want %s of node %s", tc.text, address, address.Node(), err, tc.canonical, tc.node)
		}
	}
}

func TestParseAddressRefuses(t *testing.T) {
	for _, text := range []string{
		``, `web`, `a.`, `.a.b`, `a[0].b`, `a.b[0][1]`, `a.b[1.5]`, `a.b[-1]`, `a.b[1e30]`, `a.b[*]`, `a.b[var.x]`,
		`a.b[true]`, `a.b["${x}"]`, `a.b["open]`, `a.b c.d`, "a.b\xff",
	} {
		if address, err := graphstate.ParseAddress(text); err == nil || !strings.Contains(err.Error(), "is not an address") {
			t.Errorf("ParseAddress(%q) = %s, %v; want a refusal", text, address, err)
		}
	}
}

func TestParseAddressStatesItsLimit(t *testing.T) {
	longest := `a.b["` + strings.Repeat("k", 16<<10-7) + `"]`
	if _, err := graphstate.ParseAddress(longest); err != nil {
		t.Errorf("the longest address: %v", err)
	}
	if _, err := graphstate.ParseAddress("a" + longest); err == nil || !strings.Contains(err.Error(), "16384 bytes at most") {
		t.Errorf("one byte more: %v", err)
	}
}

func TestNodeWithin(t *testing.T) {
	for node, want := range map[graphstate.Node]bool{
		"module.app": true, "module.app.a.b": true, "module.app.module.db.a.b": true,
		"module.apple.a.b": false, "module.db.module.app": false, "module": false,
	} {
		if got := node.Within("module.app"); got != want {
			t.Errorf("%s.Within(module.app) = %t", node, got)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, tc := range addresses {
		f.Add(tc.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := graphstate.ParseAddress(text)
		// A space in front sends any address to HCL's parser.
		if slow, slowErr := graphstate.ParseAddress(" " + text); err == nil && len(text) < 16<<10 && text[0] < 0x80 && !slices.Equal(slow, address) {
			t.Errorf("%q reads as %s, and to HCL as %s, %v", text, address, slow, slowErr)
		}
		if err != nil || len(address.String()) > 16<<10 { // escapes can take an address past the limit
			return
		}
		if again, err := graphstate.ParseAddress(address.String()); err != nil || !slices.Equal(again, address) {
			t.Errorf("%q prints as %s, which reads as %s, %v", text, address, again, err)
		}
		if node, err := graphstate.ParseAddress(string(address.Node())); err != nil || node.String() != string(address.Node()) {
			t.Errorf("%q has the node %s, which reads as %s, %v", text, address.Node(), node, err)
		}
	})
}
