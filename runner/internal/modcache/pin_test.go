package modcache

import (
	"strings"
	"testing"

	"stategraph/runner/internal/module"
)

func TestPin(t *testing.T) {
	hash := strings.Repeat("0a", 20)
	for asked, want := range map[call]pin{
		{"acme/vpc/aws", "1.2.3"}:                               exact,
		{"acme/vpc/aws//sub", "= 1.2.3-rc.1"}:                   exact,
		{"acme/vpc/aws", "~> 1.2.3"}:                            floating,
		{"acme/vpc/aws", "!= 1.2.3"}:                            floating,
		{"acme/vpc/aws", ""}:                                    floating,
		{"git::https://example.com/a.git//sub?ref=" + hash, ""}: exact,
		{"git@example.com:a/b.git?depth=1&ref=v1.2.3", ""}:      tagged,
		{"github.com/a/b?ref=1.2.3", ""}:                        tagged,
		{"github.com/a/b?ref=v1", ""}:                           floating,
		{"github.com/a/b?ref=" + hash[:12], ""}:                 floating,
		{"github.com/a/b?ref=main&ref=" + hash, ""}:             floating,
		{"github.com/a/b", ""}:                                  floating,
		{"git::../near?ref=v1.2.3", ""}:                         floating,
		{"https://example.com/a.zip?ref=" + hash, ""}:           floating,
	} {
		if got := asked.pin(); got != want {
			t.Errorf("%v: got %d, want %d", asked, got, want)
		}
	}
}

func TestFetchedAs(t *testing.T) {
	for _, tc := range []struct {
		asked           call
		source, version string
		want            bool
	}{
		{call{"Acme/vpc/aws//sub", "= 1.2.3"}, "registry.terraform.io/Acme/vpc/aws//sub", "1.2.3", true},
		{call{"acme/vpc/aws", "1.2.3"}, "registry.opentofu.org/acme/vpc/aws", "1.2.3", true},
		{call{"github.com/a/b/sub?ref=v1.2.3", ""}, "git::https://github.com/a/b.git//sub?ref=v1.2.3", "", true},
		{call{"git@example.com:a/b.git?ref=v1.2.3&depth=1", ""}, "git::ssh://git@example.com/a/b.git?depth=1&ref=v1.2.3", "", true},
		{call{"acme/vpc/aws", "1.2.3"}, "registry.terraform.io/acme/vpc/aws", "1.2.4", false},
		{call{"acme/vpc/aws", "1.2.3"}, "example.com/acme/vpc/aws", "1.2.3", false},
		{call{"github.com/a/b?ref=v1.2.3", ""}, "git::https://github.com/c/b.git?ref=v1.2.3", "", false},
		{call{"github.com/a/b?ref=v1.2.3", ""}, "git::https://github.com/a/b.git?ref=main", "", false},
	} {
		if got := tc.asked.fetchedAs(module.Record{Source: tc.source, Version: tc.version}); got != tc.want {
			t.Errorf("%v as %s %s: got %t", tc.asked, tc.source, tc.version, got)
		}
	}
}
