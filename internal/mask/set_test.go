package mask_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"stategraph/internal/mask"
)

func setsOf(secrets ...string) mask.Sets {
	var set mask.Set
	for _, secret := range secrets {
		set.Add(secret)
	}
	return mask.Sets{&set}
}

// stars writes the mask as a star, which keeps the tables short.
func stars(text string) string { return strings.ReplaceAll(text, mask.Text, "*") }

func TestHide(t *testing.T) {
	for _, tc := range []struct{ name, secrets, text, want string }{
		{"alone", "hunter2", "hunter2", "*"},
		{"inside a text", "hunter2", "pg://u:hunter2@db/hunter2", "pg://u:*@db/*"},
		{"a near miss", "hunter2", "hunter3 hunter", "hunter3 hunter"},
		{"four bytes are enough", "abcd|xyz", "-abcd-xyz-", "-*-xyz-"},
		{"one inside another", "pass|my-pass-word", "(my-pass-word)", "(*)"},
		{"overlapping", "abcdef|defghi", "(abcdefghi)", "(*)"},
		{"overlapping itself", "abab", "(ababab)", "(*)"},
		{"in JSON", `a"b<c`, `["a\"b<c","a\"b\u003cc"]`, `["*","*"]`},
		{"in a URL", "a b/c", "a%20b%2Fc?p=a+b%2Fc", "*?p=*"},
		{"in base64", "hunter2", "aHVudGVyMg==", "*"},
		{"a word of the mask", "value", mask.Text + " of value", "* of *"},
		{"holding the mask", "ab" + mask.Text + "cd", "[ab" + mask.Text + "cd]", "[*]"},
		{"long and repetitive", strings.Repeat("a", 1<<16), "(" + strings.Repeat("a", 1<<17) + ")", "(*)"},
	} {
		if got := stars(setsOf(strings.Split(tc.secrets, "|")...).Hide(tc.text)); got != tc.want {
			t.Errorf("%s: got %.80q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestSetsMaskTogether(t *testing.T) {
	if got := append(setsOf("abcdef"), setsOf("defghi")...).Hide("abcdefghi"); got != mask.Text {
		t.Errorf("got %q", got)
	}
}

func TestHideInTheBase64OfALongerText(t *testing.T) {
	const secret = "correct-horse-battery"
	for _, before := range []string{"", "u:", "me:", "ada:"} {
		for _, after := range []string{"", "\n", "\r\n", "end"} {
			text := base64.StdEncoding.EncodeToString([]byte(before + secret + after))
			got := stars(setsOf(secret).Hide(text))
			if neighbours := base64.StdEncoding.EncodedLen(len(before)) + base64.StdEncoding.EncodedLen(len(after)); len(got) > neighbours+4 {
				t.Errorf("between %q and %q: %s is left of %s", before, after, got, text)
			}
		}
	}
}

func TestAFormOfOneSecretCanBeAnother(t *testing.T) {
	once := base64.StdEncoding.EncodeToString([]byte("hunter2"))
	if setsOf("hunter2")[0].Has(once) || !setsOf("hunter2", once)[0].Has(once) {
		t.Error("Has takes a form for a secret")
	}
}

func TestIn(t *testing.T) {
	sets := setsOf("hunter2", "bad\uFFFDbyte", "123456")
	for document, want := range map[string]bool{
		`{"a":"-hunter2-"}`:          true,
		`{"a":"hunter\u0032"}`:       true,
		`{"hunter\u0032":1}`:         true,
		`{"a":"\n","b":123456}`:      true,
		"{\"a\":\"bad\xffbyte\"}":    true,
		`{"a":"hunter3"}`:            false,
		`{"a":"hunter\u0033","b":1}`: false,
	} {
		if got := sets.In([]byte(document)); got != want {
			t.Errorf("In(%s) = %t", document, got)
		}
	}
}
