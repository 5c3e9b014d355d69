package graphstate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"stategraph/graphstate"
)

func fixture(t testing.TB, engine string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + engine + ".tfstate")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func split(t *testing.T, file []byte) graphstate.State {
	t.Helper()
	state, err := graphstate.Split(file)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func join(t *testing.T, state graphstate.State) []byte {
	t.Helper()
	file, err := state.Join()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func compact(t *testing.T, file []byte) string {
	t.Helper()
	var out bytes.Buffer
	if err := json.Compact(&out, file); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func fileWith(resources ...string) string {
	return `{"version":4,"lineage":"l","resources":[` + strings.Join(resources, ",") + `]}`
}

func resourceWith(instances string) string {
	return `{"mode":"managed","type":"a","name":"b","instances":[` + instances + `]}`
}

const fromTheFuture = `{"version":4,"terraform_version":"9.0.0","serial":9007199254740993,"lineage":"l",` +
	`"outputs":{"o":{"value":1e400,"new":"<"}},` +
	`"resources":[{"mode":"managed","type":"a","name":"b","provider":"p","new":[1.10],"instances":[{"z":1,"a":"\u00e9"}]}],` +
	`"check_results":null,"new":{"b":"&","a":null}}`

func TestJoinRestoresTerraformsFile(t *testing.T) {
	file := fixture(t, "terraform")
	state := split(t, file)
	slices.Reverse(state.Objects)
	if diff := cmp.Diff(string(file), string(join(t, state))); diff != "" {
		t.Error(diff)
	}
}

func TestJoinRestoresUnindentedFiles(t *testing.T) {
	for name, file := range map[string][]byte{"OpenTofu": fixture(t, "tofu"), "unknown fields": []byte(fromTheFuture)} {
		state := split(t, file)
		slices.Reverse(state.Objects)
		if diff := cmp.Diff(string(bytes.TrimSpace(file)), compact(t, join(t, state))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSplitNamesObjects(t *testing.T) {
	var got []string
	for _, o := range split(t, fixture(t, "terraform")).Objects {
		got = append(got, fmt.Sprintf("%s %s of %s, deposed %t", o.Kind, o.Address, o.Node, o.Deposed != ""))
	}
	for _, want := range []string{
		`output output.big of output.big, deposed false`,
		`check terraform_data.counted of terraform_data.counted, deposed false`,
		`instance data.terraform_remote_state.none of data.terraform_remote_state.none, deposed false`,
		`instance terraform_data.counted[10] of terraform_data.counted, deposed false`,
		`instance terraform_data.keyed["10"] of terraform_data.keyed, deposed false`,
		`instance terraform_data.keyed["nul\u0000"] of terraform_data.keyed, deposed false`,
		`instance terraform_data.keyed["$${x}"] of terraform_data.keyed, deposed false`,
		`instance terraform_data.replaced of terraform_data.replaced, deposed false`,
		`instance terraform_data.replaced of terraform_data.replaced, deposed true`,
		`instance module.app["us.east"].terraform_data.inner of module.app.terraform_data.inner, deposed false`,
	} {
		if !slices.Contains(got, want) {
			t.Errorf("missing: %s", want)
		}
	}
}

func TestSplitReadsWhatWindowsSaves(t *testing.T) {
	file := fixture(t, "terraform")
	for name, encoding := range map[string]encoding.Encoding{
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, err := encoding.NewEncoder().Bytes(bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(split(t, file), split(t, saved)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

var refusals = map[string]struct{ file, want string }{
	"empty":            {"", "is empty"},
	"only a BOM":       {"\ufeff \n", "is empty"},
	"cut short":        {fromTheFuture[:100], "cut short"},
	"two files":        {fileWith() + fileWith(), "is not JSON"},
	"a list":           {`[]`, "not a state file"},
	"null":             {`null`, "no version"},
	"show -json":       {`{"format_version":"1.0","values":{}}`, "no version"},
	"encrypted":        {`{"serial":1,"lineage":"l","encrypted_data":"AAAA","encryption_version":"v0"}`, "encrypted"},
	"version 3":        {`{"version":3,"modules":[]}`, "format version 3"},
	"version 5":        {`{"version":5,"lineage":"l","resources":[]}`, "format version 5"},
	"no resources":     {`{"version":4,"lineage":"l"}`, "no list of resources"},
	"no lineage":       {`{"version":4,"resources":[]}`, "no lineage"},
	"bad serial":       {`{"version":4,"lineage":"l","serial":"1","resources":[]}`, `"serial" field is damaged`},
	"nameless check":   {`{"version":4,"lineage":"l","resources":[],"check_results":[{}]}`, "has no address"},
	"no instances":     {fileWith(`{"mode":"managed","type":"a","name":"b"}`), "no list of instances"},
	"unknown mode":     {fileWith(`{"mode":"new","type":"a","name":"b","instances":[]}`), "unknown mode"},
	"dotted name":      {fileWith(`{"mode":"data","type":"a","name":"b.c","instances":[]}`), "not a resource's type and name"},
	"bad module":       {fileWith(`{"module":"m[","mode":"data","type":"a","name":"b","instances":[]}`), "not an address"},
	"null instance":    {fileWith(resourceWith(`null`)), "malformed"},
	"negative index":   {fileWith(resourceWith(`{"index_key":-1}`)), "not an instance key"},
	"a repeated key":   {fileWith(resourceWith(`{"index_key":0},{"index_key":0}`)), "a.b[0] is listed twice"},
	"a repeated block": {fileWith(resourceWith(`{}`), resourceWith(`{"index_key":1}`)), "a.b is listed twice"},
}

func TestSplitRefuses(t *testing.T) {
	for name, tc := range refusals {
		if _, err := graphstate.Split([]byte(tc.file)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", name, err, tc.want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add([]byte(fromTheFuture))
	f.Add([]byte(fileWith(resourceWith(`{},{"index_key":""},{"index_key":0},{"index_key":"0","deposed":"d","dependencies":["c.d"]}`))))
	f.Add([]byte(fileWith(resourceWith(`{"index_key":0}`), `{"mode":"managed","type":"a","name":"b","provider":"p","instances":[{"index_key":1}]}`)))
	for _, tc := range refusals {
		f.Add([]byte(tc.file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		state, err := graphstate.Split(file)
		if err != nil {
			return
		}
		if _, err := state.Outline(); err != nil {
			t.Errorf("outline: %v", err)
		}
		joined := join(t, state)
		again := split(t, joined)
		if delta := state.Diff(again, whole); !delta.Empty() || !cmp.Equal(state.Header, again.Header) {
			t.Errorf("the state changed on its way through\n%s", joined)
		}
		slices.Reverse(again.Objects)
		if diff := cmp.Diff(string(joined), string(join(t, again))); diff != "" {
			t.Errorf("the file depends on the order of the objects: %s", diff)
		}
	})
}
