package graphstate

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func FuzzScanner(f *testing.F) {
	for _, text := range []string{
		``, ` `, `{}`, " [ 1 ,\t{ \"a\" :\r\n          null } ] ", `[1,]`, `{"a":1,}`, `{"a" 1}`, `{1:1}`, `[1 2]`, `[}`, `{} {}`, "1\x00",
		`[true,false,null]`, `tru`, `[-0,1.5e+3,2E-1]`, `01`, `-`, `1.`, `.5`, `1e`, `+1`, `- 1`,
		`"\"\\\/\b\f\n\r\t\u00aF "`, `"\u12"`, `"\x"`, `"\`, `"open`, "\"\n\"", "\"\xff\"",
		strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth), strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1),
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var (
			s    scanner
			want bytes.Buffer
		)
		s.reset(text)
		got, err := s.value(), json.Compact(&want, text)
		if valid := s.ended(); valid != (err == nil) || valid && !bytes.Equal(got, want.Bytes()) {
			t.Errorf("got %q, valid %t; want %q, %v", got, valid, want.Bytes(), err)
		}
	})
}

func FuzzDecoder(f *testing.F) {
	for _, text := range []string{
		`{"module":"m","mode":"data","type":"t","name":"n","provider":"p[\"x\"]","each":"map"}`,
		`{"index_key":"k","deposed":"d","attributes":{"deposed":1},"dependencies":["a.b",null,"\u00e9"],"create_before_destroy":true}`,
		`{"NAME":"a","Depo\u017fed":"d","index_\u212aey":1,"prov\u0130der":"x"}`, `{"name":"a","name":null,"provider":"` + "\xff" + `"}`,
		`{"name":1}`, `{"dependencies":"a"}`, `{"dependencies":[1]}`, `{"dependencies":null}`, `{"create_before_destroy":"true"}`, `{"name":`, `[]`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var (
			d            decoder
			compact      bytes.Buffer
			wantResource resourceFields
			want         instanceFields
		)
		isObject := json.Compact(&compact, text) == nil && compact.Bytes()[0] == '{'
		resource, err := d.resourceOf(text)
		if valid := isObject && json.Unmarshal(text, &wantResource) == nil; valid != (err == nil) || valid && resource != wantResource {
			t.Errorf("got %+v, %v; want %+v, valid %t", resource, err, wantResource, valid)
		}
		got, err := d.instanceOf(text)
		same := func() bool {
			return bytes.Equal(got.IndexKey, want.IndexKey) && got.Deposed == want.Deposed && got.Provider == want.Provider &&
				slices.Equal(got.Dependencies, want.Dependencies) && got.CreateBeforeDestroy == want.CreateBeforeDestroy
		}
		if valid := isObject && json.Unmarshal(compact.Bytes(), &want) == nil; valid != (err == nil) || valid && !same() {
			t.Errorf("got %+v, %v; want %+v, valid %t", got, err, want, valid)
		}
	})
}
