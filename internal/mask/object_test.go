package mask_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stategraph/internal/mask"
)

// instance takes paths such as a.0.b, between spaces, and writes them as the engines do.
func instance(attributes, paths string) string {
	var written []string
	for path := range strings.FieldsSeq(paths) {
		var steps []string
		for step := range strings.SplitSeq(path, ".") {
			if step[0] <= '9' {
				steps = append(steps, `{"type":"index","value":{"value":`+step+`,"type":"number"}}`)
			} else {
				steps = append(steps, `{"type":"get_attr","value":"`+step+`"}`)
			}
		}
		written = append(written, "["+strings.Join(steps, ",")+"]")
	}
	return fmt.Sprintf(`{"attributes":%s,"sensitive_attributes":[%s]}`, attributes, strings.Join(written, ","))
}

// shown masks an object against its own secrets.
func shown(o mask.Object) string {
	var secrets []string
	for _, secret := range o.Secrets {
		secrets = append(secrets, secret.Text)
	}
	return stars(strings.TrimSpace(string(o.JSON(setsOf(secrets...)))))
}

func TestMaskedCopy(t *testing.T) {
	for _, tc := range []struct{ name, resourceType, body, marks, want string }{
		{name: "no marks", body: instance(`{"a":[1.10,true,null,"<"]}`, ""), want: `{"a":[1.10,true,null,"<"]}`},
		{name: "a nested path", body: instance(`{"a":[{"b":"x"},{"b":"y","c":"z"}]}`, "a.1.b"), want: `{"a":[{"b":"x"},{"b":"*","c":"z"}]}`},
		{name: "any type", body: instance(`{"a":true,"b":7,"c":{"d":[]}}`, "a b c"), want: `{"a":"*","b":"*","c":"*"}`},
		{name: "nothing to hide", body: instance(`{"a":null,"b":"","c":[1]}`, "a b c.5 d"), want: `{"a":null,"b":"","c":[1]}`},
		{name: "a path that cannot be followed", body: instance(`{"a":[{"b":"x"}],"c":"y"}`, "a.b"), want: `{"a":"*","c":"y"}`},
		{
			name: "a map key", want: `{"a":{"b":"*","c":"y"}}`,
			body: `{"attributes":{"a":{"b":"x","c":"y"}},"sensitive_attributes":[[{"type":"get_attr","value":"a"},{"type":"index","value":{"value":"b","type":"string"}}]]}`,
		},
		{
			name: "an element of a set", want: `{"a":"*"}`,
			body: `{"attributes":{"a":[{"b":"x"}]},"sensitive_attributes":[[{"type":"get_attr","value":"a"},{"type":"index","value":{"value":{"b":"x"},"type":["object",{"b":"string"}]}}]]}`,
		},
		{
			name: "a path in an unknown format", want: `{"a":"*","b":"*"}`,
			body: `{"attributes":{"a":"x","b":"y"},"sensitive_attributes":[{"type":"get_attr","value":"a"}]}`,
		},
		{
			name: "flat attributes", resourceType: "kubernetes_secret", want: `{"data.user":"*","database":"z","db.0.password":"*"}`,
			body: `{"attributes_flat":{"data.user":"x","db.0.password":"y","database":"z"}}`,
		},
		{
			name: "a value of no fixed type", want: `{"a":{"b":"*","c":"y"}}`,
			body: instance(`{"a":{"value":{"b":"x","c":"y"},"type":["map","string"]}}`, "a.b"),
		},
		{
			name: "its key named type", want: `{"a":[{"type":"*"}]}`,
			body: instance(`{"a":[{"value":{"type":"x"},"type":["map","string"]}]}`, "a.0.type"),
		},
		{
			name: "its type is no secret", want: `{"a":"*","b":"a string"}`,
			body: instance(`{"a":[{"value":"x","type":"string"}],"b":"a string"}`, "a"),
		},
		{name: "a block that looks like one", body: instance(`{"a":[{"value":"x","type":"string"}]}`, ""), marks: `{"a":[{"value":true}]}`, want: `{"a":["*"]}`},
		{name: "attributes that look like one", body: instance(`{"value":"x","type":"string"}`, "value"), want: `{"type":"string","value":"*"}`},
		{name: "a plan's marks", body: instance(`{"a":["x","y"],"b":"z"}`, ""), marks: `{"a":[false,true,true],"b":false}`, want: `{"a":["x","*"],"b":"z"}`},

		{name: "copies", body: instance(`{"a":"hunter2","b":["u:hunter2@db"]}`, "a"), want: `{"a":"*","b":["u:*@db"]}`},
		{name: "a copy of a number", body: instance(`{"a":12345,"b":12345,"c":"pin 12345"}`, "a"), want: `{"a":"*","b":"*","c":"pin *"}`},
		{name: "a short copy counts only whole", body: instance(`{"a":"ab\n","b":"ab\n","c":"abc"}`, "a"), want: `{"a":"*","b":"*","c":"abc"}`},
		{name: "a copy in a key", body: instance(`{"a":"hunter22","b":{"hunter22":1}}`, "a"), want: `{"a":"*","b":{"*":1}}`},
		{name: "a copy of a map, whose keys may be the secret", body: instance(`{"a":{"k":true},"b":{"k":true}}`, "a"), want: `{"a":"*","b":"*"}`},
		{name: "a part of a document", body: instance(`{"a":"{\"p\":\"hunter2\"}","b":"hunter2"}`, "a"), want: `{"a":"*","b":"*"}`},

		{
			name: "telling names", want: `{"a":{"DB-PASSWORD":"*","clientSecret":"*","db.token":"*"},"api_key":"*"}`,
			body: instance(`{"api_key":"w","a":{"DB-PASSWORD":"x","clientSecret":"y","db.token":"z"}}`, ""),
		},
		{
			name: "names that only seem to tell", want: `{"manage_password":true,"secret":"arn:aws:s3:::b","token_ttl":"x","uptoken":"y"}`,
			body: instance(`{"token_ttl":"x","uptoken":"y","manage_password":true,"secret":"arn:aws:s3:::b"}`, ""),
		},
		{name: "a copy of a short guess", body: instance(`{"password":"abc12","b":"abc12"}`, ""), want: `{"b":"*","password":"*"}`},

		{name: "NUL and a lone surrogate", body: instance(`{"a\u0000":{"\u0000":"\ud800"}}`, ""), want: "{\"a\uFFFD\":{\"\uFFFD\":\"\uFFFD\"}}"},
		{name: "a number beyond numeric", body: instance(`{"a":1e999999}`, ""), want: `{"a":"1e999999"}`},
		{name: "attributes that are no object", body: instance(`["x"]`, "a"), want: `{}`},
	} {
		if got := shown(mask.Read(cmp.Or(tc.resourceType, "t"), []byte(tc.body), []byte(tc.marks))); got != tc.want {
			t.Errorf("%s:\n got %s\nwant %s", tc.name, got, tc.want)
		}
	}
}

func TestHowFarSecretsSpread(t *testing.T) {
	marked := func(value string) string {
		encoded, _ := json.Marshal(value)
		return instance(`{"a":`+string(encoded)+`}`, "a")
	}
	const pem = "-----BEGIN PRIVATE KEY-----\n0123456789abcdefgh\nend\n-----END PRIVATE KEY-----"
	for _, tc := range []struct {
		name, resourceType, body string
		root, everywhere         []string
	}{
		{"3 bytes", "t", marked("abc"), nil, nil},
		{"4 bytes", "t", marked("abcd"), []string{"abcd"}, nil},
		{"15 bytes", "t", marked("123456789012345"), []string{"123456789012345"}, nil},
		{"16 bytes", "t", marked("1234567890123456"), nil, []string{"1234567890123456"}},
		{"a word of JSON", "t", marked("false"), nil, nil},
		{"a cloud address", "t", marked("arn:aws:iam::123456789012:role/ci"), nil, nil},
		{"a password that starts like one", "t", marked("arn:hunter2"), []string{"arn:hunter2"}, nil},
		{"a document", "t", marked(`{"p":"1234567890123456"}`), []string{"1234567890123456"}, []string{`{"p":"1234567890123456"}`}},
		{"lines", "t", marked(pem + "\n"), []string{"0123456789abcdefgh"}, []string{pem}},
		{"a short guess", "t", instance(`{"secret":"1234567"}`, ""), nil, nil},
		{"a longer guess", "t", instance(`{"secret":"12345678"}`, ""), []string{"12345678"}, nil},
		{"a plain parameter", "aws_ssm_parameter", instance(`{"type":"String","value":"eu-west-1"}`, "value"), nil, nil},
		{"a secure parameter", "aws_ssm_parameter", instance(`{"type":"SecureString","value":"hunter2"}`, ""), []string{"hunter2"}, nil},
		{"a plain output", "", `{"value":"12345678"}`, nil, nil},
		{"an output of 7 bytes", "", `{"value":"1234567","sensitive":true}`, []string{"1234567"}, nil},
		{"an output of 8 bytes", "", `{"value":["12345678"],"sensitive":true}`, nil, []string{"12345678"}},
	} {
		got := map[bool][]string{}
		for _, secret := range mask.Read(tc.resourceType, []byte(tc.body)).Secrets {
			got[secret.Shared] = append(got[secret.Shared], secret.Text)
		}
		if !slices.Equal(got[false], tc.root) || !slices.Equal(got[true], tc.everywhere) {
			t.Errorf("%s: %q in the root and %q everywhere, want %q and %q", tc.name, got[false], got[true], tc.root, tc.everywhere)
		}
	}
}

func TestChanged(t *testing.T) {
	for _, tc := range []struct{ resourceType, before, after, want string }{
		{"t", `{"attributes":{"a":1,"b":{"c":1,"d":2}}}`, `{"attributes":{"b":{"d":2,"c":1},"a":1},"dependencies":["t.x"]}`, ""},
		{"t", `{"attributes":{"gone":1,"b":[1],"null":null}}`, `{"attributes":{"added":1,"b":[2]}}`, "added b gone"},
		{"t", `{"attributes":{"a":9007199254740992}}`, `{"attributes":{"a":9007199254740993}}`, "a"},
		{"t", instance(`{"password":"old"}`, "password"), instance(`{"password":"new"}`, "password"), "password"},
		{"t", `{"attributes":{}}`, `{"attributes":{},"status":"tainted"}`, mask.Tainted},
		{"", `{"value":1}`, `{"value":2}`, "value"},
	} {
		if got := mask.Changed(tc.resourceType, []byte(tc.before), []byte(tc.after)); got == nil || strings.Join(got, " ") != tc.want {
			t.Errorf("from %s to %s: got %#v, want %q", tc.before, tc.after, got, tc.want)
		}
	}
}
