package table_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"stategraph/internal/table"
)

func TestCSVCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1+1": "'-1+1", "@SUM(A1)": "'@SUM(A1)", "-": "'-", "-1\n=2": "'-1\n=2",
		"  =1": "'  =1", "\u00a0=1": "'\u00a0=1", "\ufeff=1": "'\ufeff=1", "＝1": "'＝1", "\tx": "'\tx", "\rx": "'\rx", "\v=1": "'\v=1", "\x00=1": "'\x00=1",
		"-1": "-1", "-1.5": "-1.5", "a=b": "a=b", "": "", `a",=1`: `a",=1`, "a\n=1": "a\n=1",
	} {
		var out strings.Builder
		if err := table.CSV(&out, []string{cell, "name"}, [][]string{{"first", cell}}); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != 2 || rows[0][0] != want || rows[1][1] != want {
			t.Errorf("%q reads back as %q, %v; want %q", cell, rows, err, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`it's "é" \ 日本`: `it's "é" \ 日本`,
		"a\tb\r\n":      `a\tb\r\n`,
		"\x1b[2J\x00":   `\x1b[2J\x00`,
		"\u009b2J":      `\u009b2J`,
		"a\u202eb":      `a\u202eb`,
		"\x9b\xff":      "\ufffd\ufffd",
	} {
		if got := table.Printable(text); got != want {
			t.Errorf("Printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAligned(t *testing.T) {
	var out strings.Builder
	rows := [][]string{{"acme/é", "a\tb", "last"}, {"x", "", ""}, {"acme/longer", "", "z"}, {"y", "id", ""}}
	if err := table.Aligned(&out, []string{"ROOT", "ID", "NOTE"}, rows); err != nil {
		t.Fatal(err)
	}
	const want = `ROOT         ID    NOTE
acme/é       a\tb  last
x
acme/longer        z
y            id
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
