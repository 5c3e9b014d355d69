package cloudid_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stategraph/internal/cloudid"
)

const (
	azure  = "/subscriptions/0000/resourceGroups/Prod/providers/Microsoft.Network/virtualNetworks/main"
	google = "projects/acme/global/networks/main"
)

func TestSpellings(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"arn:aws:s3:::logs", "arn:aws:s3:::logs/*", true},
		{"arn:aws:logs:eu-west-1:1:log-group:app", "arn:aws:logs:eu-west-1:1:log-group:app:*", true},
		{"arn:aws:s3:::logs", "arn:aws:s3:::logs/2026", false},
		{"arn:aws:iam::1:role/CI", "arn:aws:iam::1:role/ci", false},
		{azure, strings.ToUpper(azure), true},
		{azure, azure + "/subnets/a", false},
		{google, "https://www.googleapis.com/compute/v1/" + google, true},
		{google, "//compute.googleapis.com/" + google, true},
		{google, "https://www.googleapis.com.example/" + google, false},
		{google, strings.ToUpper(google), false},
	} {
		if same := cloudid.Of(tc.a) == cloudid.Of(tc.b); same != tc.same {
			t.Errorf("%s and %s: the same is %t", tc.a, tc.b, same)
		}
	}
}

func TestKeysNeverChange(t *testing.T) {
	if got := fmt.Sprintf("%x", uint64(cloudid.Of("abc"))); got != "ba7816bf8f01cfea" { // SHA-256's own test vector
		t.Errorf("got %s", got)
	}
	if cloudid.OfNode(12, "t.a") != cloudid.Of("12\x00t.a") {
		t.Error("the key of a node has changed")
	}
}

func TestIsAddress(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"arn:aws:s3:::logs", "arn:aws-cn:iam::123456789012:user/ada@example.com", "sg-0123456789abcdef0", azure, google,
			"https://www.googleapis.com/compute/v1/" + google,
		},
		false: {
			"", "arn:hunter2", "arn:aws:s3:::logs hunter2", "sg-web", "sk-0123456789abcdef", "/subscriptions/", azure + ";key=hunter2",
			"https://storage.googleapis.com/projects/a?X-Goog-Signature=1", "https://u:hunter2@www.googleapis.com/" + google,
		},
	} {
		for _, text := range texts {
			if cloudid.IsAddress(text) != want {
				t.Errorf("IsAddress(%q) = %t", text, !want)
			}
		}
	}
}

func in(t *testing.T, managedType, attributes string) []cloudid.Identifier {
	t.Helper()
	var decoded map[string]any
	if err := json.Unmarshal([]byte(attributes), &decoded); err != nil {
		t.Fatal(err)
	}
	return cloudid.In(managedType, decoded, anyText)
}

func TestIn(t *testing.T) {
	// An object's own are written =id, and those that it holds attribute=id. A mere name has ~ for =.
	for _, tc := range []struct{ name, managedType, attributes, want string }{
		{"its own, once", "aws_vpc", `{"id":"vpc-01","arn":"arn:aws:ec2:r:1:vpc/vpc-01","copy":"vpc-01"}`, "=vpc-01 =arn:aws:ec2:r:1:vpc/vpc-01"},
		{"its name", "aws_s3_bucket", `{"id":"logs"}`, "=logs ~logs"},
		{"a data source only holds", "", `{"id":"vpc-01"}`, "id=vpc-01"},
		{"in blocks", "", `{"rule":[{"groups":["sg-01","sg-02"]}]}`, "rule=sg-01 rule=sg-02"},
		{"in a policy", "", `{"policy":"{\"Resource\":[\"arn:aws:s3:::logs/*\"]}"}`, "policy=arn:aws:s3:::logs/*"},
		{"Azure and Google", "", `{"a":"` + azure + `","g":"` + google + `"}`, "a=" + azure + " g=" + google},
		{"a UUID and a zone", "", `{"a":"123e4567-e89b-12d3-a456-426614174000","z":"Z2FDTNDATAQYW2"}`, "a=123e4567-e89b-12d3-a456-426614174000 z=Z2FDTNDATAQYW2"},
		{"names of a kind", "", `{"cluster_name":"main","role":"ci","description":"main"}`, "cluster_name~main role~ci"},
		{"near misses", "", `{"a":["sg-web","eu-west-1","10.0.0.0/16","t3.micro","GLACIERSTORAGE","deadbee"]}`, ""},
		{"URLs with credentials", "", `{"a":["https://u:p@host/a","https://host/a?sig","pg://host/0123456789"]}`, ""},
		{"what is masked", "t", `{"id":"(sensitive value)","role":"(sensitive value)"}`, ""},
	} {
		var got []string
		for _, id := range in(t, tc.managedType, tc.attributes) {
			got = append(got, id.Attribute+map[bool]string{false: "=", true: "~"}[id.ByName]+id.Text)
			if !id.ByName && id.Key != cloudid.Of(id.Text) {
				t.Errorf("%s: %s has another's key", tc.name, id.Text)
			}
		}
		if strings.Join(got, " ") != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestANameMatchesOnlyItsKind(t *testing.T) {
	held := in(t, "", `{"cluster_name":"main"}`)[0]
	for managedType, want := range map[string]bool{"aws_eks_cluster": true, "aws_iam_role": false} {
		if got := slices.ContainsFunc(in(t, managedType, `{"name":"main"}`), func(own cloudid.Identifier) bool { return own.Key == held.Key }); got != want {
			t.Errorf("cluster_name names an %s: %t", managedType, got)
		}
	}
}

func TestOneObjectHoldsABoundedNumber(t *testing.T) {
	var ids []any
	for i := range 10_001 {
		ids = append(ids, fmt.Sprintf("i-%x", i))
	}
	if got := len(cloudid.In("", map[string]any{"ids": ids}, anyText)); got != 10_000 {
		t.Errorf("got %d", got)
	}
}

func anyText(string) bool { return true }
