package syntax

import "testing"

func TestDigestSeesMeaningOnly(t *testing.T) {
	digest := func(body string) Digest {
		file, err := Parse("main.tf", Piece{1, []byte("block {\n" + body + "\n}")})
		if err != nil {
			t.Fatal(err)
		}
		return DigestOf(file.Blocks[0].Body)
	}
	for _, test := range []struct {
		left, right string
		same        bool
	}{
		{"a = 1\nb = 2", "b = (2) # why\na = 1.0", true},
		{`a = { x = 1, y = 2 }`, `a = { "y" : 2, x = 1 }`, true},
		{`a = "${b.c}"`, `a = b.c`, true},
		{"a = \"x\\n\"", "a = <<EOT\nx\nEOT", true},
		{"x {}\ny {}", "y {}\nx {}", true},
		{"x { a = 1 }\nx { a = 2 }", "x { a = 2 }\nx { a = 1 }", false},
		{"x {}\ndynamic \"x\" {}", "dynamic \"x\" {}\nx {}", false},
		{`a = 1`, `a = "1"`, false},
		{`a = 9007199254740992`, `a = 9007199254740993`, false},
		{`a = { x = 1 }`, `a = { (x) = 1 }`, false},
		{`a = { x = 1, x = 2 }`, `a = { x = 2, x = 1 }`, false},
		{`a = { (b.c) = 1, x = 2 }`, `a = { x = 2, (b.c) = 1 }`, false},
		{`a = (1 + 2) * 3`, `a = 1 + 2 * 3`, false},
		{`a = b[*].c[0]`, `a = b.*.c[0]`, false},
		{`a = b[0]`, `a = b["0"]`, false},
		{`a = f(b)`, `a = f(b...)`, false},
		{`a = { for k, v in b : k => v }`, `a = { for k, v in b : k => v... }`, false},
		{`a = "x ${b}"`, `a = "x ${~b}"`, false},
		{`a = "${b}"`, `a = "${b}${""}"`, false},
	} {
		if same := digest(test.left) == digest(test.right); same != test.same {
			t.Errorf("%q and %q: same is %t", test.left, test.right, same)
		}
	}
}
