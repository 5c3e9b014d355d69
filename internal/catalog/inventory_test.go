package catalog_test

import (
	"encoding/json"
	"strings"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
)

const awkward = `it's 100% "@roots"? \_`

func inventory(t *testing.T) fixture {
	f := newFixture(t)
	f.put("acme/net",
		instance("aws_vpc.main", values{"id": "vpc-1", "arn": "arn:aws:ec2:eu:1:vpc/vpc-1", "tags": values{"env": "prod"}, "tags_all": values{"env": "prod", "owner": "net"}}),
		instance("aws_vpc.main2", values{"id": "vpc-2", "note": nil, "tags": values{awkward: awkward, "cost.centre": "a=b"}}),
		instance("aws_security_group.web", values{"id": "sg-1", "vpc_id": "vpc-1", "ingress": []values{{"port": 80, "cidrs": list("a", "b")}, {"port": 443}}}),
		instance("data.aws_vpc.main", values{"id": "vpc-1", "default": true}),
		output("vpc", "vpc-1"), output("password", "correct horse").with("sensitive", true))
	f.put("acme/app",
		instance("google_disk.d[0]", values{"id": "d0", "labels": values{"env": "dev"}}),
		instance("google_disk.d[0]", values{"id": "old"}).with("deposed", "00000001"),
		instance("google_disk.d[1]", values{"id": "d1", "note": "kept", "key": "hunter2hunter2"}).hiding("key").with("status", "tainted"),
		instance(`module.site["eu"].aws_vpc.main`, values{"id": "vpc-1"}),
		instance(`module.site["us"].module.db.aws_db.main`, values{"id": "db"}),
		instance(`module.site2.aws_db.main`, values{"id": "db2"}),
		output("url", "https://example.test"))
	return f
}

func TestResourceFilters(t *testing.T) {
	f := inventory(t)
	type filter = catalog.Filter
	for _, tc := range []struct {
		name   string
		filter filter
		ids    string
	}{
		{"none", filter{}, "d0 old d1 vpc-1 db db2 sg-1 vpc-1 vpc-2 vpc-1"},
		{"root", filter{Roots: list("Acme/Net")}, "sg-1 vpc-1 vpc-2 vpc-1"},
		{"overlapping globs", filter{Roots: list("*/n*", "acme/net"), Type: "aws_security_group"}, "sg-1"},
		{"type", filter{Type: "aws_db"}, "db db2"},
		{"type by glob", filter{Type: "*_group"}, "sg-1"},
		{"an underscore is no wildcard", filter{Type: "aws_d_"}, ""},
		{"nor is a percent sign", filter{Type: "aws%"}, ""},
		{"a backslash escapes nothing", filter{Type: `aws_db\`}, ""},
		{"provider", filter{Provider: "google"}, "d0 old d1"},
		{"provider in full", filter{Provider: "registry.terraform.io/hashicorp/google"}, "d0 old d1"},
		{"the end of a provider's name", filter{Provider: "ogle"}, ""},
		{"address, and not a longer one", filter{Address: "aws_vpc.main"}, "vpc-1"},
		{"address of a node", filter{Address: "google_disk.d"}, "d0 old d1"},
		{"address of an instance", filter{Address: "google_disk.d[1]"}, "d1"},
		{"module", filter{Module: "site"}, "vpc-1 db"},
		{"instance of a module", filter{Module: `module.site["us"]`}, "db"},
		{"inner module", filter{Module: "site.module.db"}, "db"},
		{"id, in each root that manages it", filter{ID: "vpc-1"}, "vpc-1 vpc-1"},
		{"id and root", filter{ID: "vpc-1", Roots: list("acme/app")}, "vpc-1"},
		{"id and type", filter{ID: "vpc-1", Type: "aws_db"}, ""},
		{"ARN", filter{ID: "arn:aws:ec2:eu:1:vpc/vpc-1"}, "vpc-1"},
		{"tag or label", filter{Tags: list("env")}, "d0 vpc-1"},
		{"tag's value", filter{Tags: list("env=dev")}, "d0"},
		{"provider's default tag", filter{Tags: list("env", "owner=net")}, "vpc-1"},
		{"tag with an equals sign", filter{Tags: list("cost.centre=a=b")}, "vpc-2"},
		{"awkward tag", filter{Tags: list(awkward + "=" + awkward)}, "vpc-2"},
		{"attribute", filter{Attributes: list("vpc_id=vpc-1")}, "sg-1"},
		{"attribute that is not null", filter{Attributes: list("note")}, "d1"},
		{"boolean", filter{Attributes: list("default=true")}, "vpc-1"},
		{"number in a block", filter{Attributes: list("ingress.port=443")}, "sg-1"},
		{"element of a list in a block", filter{Attributes: list("ingress.cidrs=b")}, "sg-1"},
		{"block by index", filter{Attributes: list("ingress[1].port=443")}, "sg-1"},
		{"another block by index", filter{Attributes: list("ingress[0].port=443")}, ""},
		{"quoted key", filter{Attributes: list(`tags["cost.centre"]=a=b`)}, "vpc-2"},
		{"awkward key", filter{Attributes: list(`tags["it's 100% \"@roots\"? \\_"]=` + awkward)}, "vpc-2"},
		{"key with an escaped NUL", filter{Attributes: list(`tags["\u0000"]`)}, ""},
		{"a secret cannot be guessed", filter{Attributes: list("key=hunter2hunter2")}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			found := resources(tc.filter).ask(f.in(t))
			// Digests order the objects of one address, so either may come first.
			ids := strings.Replace(strings.Join(each(found, func(r api.Resource) string { return r.ID }), " "), "old d0", "d0 old", 1)
			equal(t, "ids", ids, tc.ids)
		})
	}
}

func TestResourceFields(t *testing.T) {
	f := inventory(t)
	equal(t, "a tainted instance", resources(catalog.Filter{ID: "d1"}).ask(f), []api.Resource{{
		Root: "acme/app", Address: "google_disk.d[1]", Mode: "managed", Type: "google_disk", Provider: "registry.terraform.io/hashicorp/google",
		ID: "d1", Tainted: true, Attributes: json.RawMessage(`{"id": "d1", "key": "(sensitive value)", "note": "kept"}`),
	}})
	equal(t, "in brief", resources(catalog.Filter{Module: "site2", Brief: true}).ask(f), []api.Resource{{
		Root: "acme/app", Address: "module.site2.aws_db.main", Mode: "managed", Type: "aws_db", Module: "module.site2",
		Provider: "registry.terraform.io/hashicorp/aws", ID: "db2",
	}})
	equal(t, "a deposed key", resources(catalog.Filter{ID: "old"}).ask(f)[0].Deposed, "00000001")
}

func TestPagesOfAddressesThatStartAlike(t *testing.T) {
	f, start := newFixture(t), `t.a["`+strings.Repeat("é", 400)
	entries := []entry{instance(start+`1"]`, values{}), instance(start+`2"]`, values{}), instance(start+`3"]`, values{})}
	f.put("acme/one", entries...)
	f.put("acme/two", entries...)
	equal(t, "resources", len(resources(catalog.Filter{}).ask(f)), 6)
	equal(t, "changes", len(changes(catalog.ChangeFilter{}).ask(f)), 6)
	equal(t, "differences", len(diff("acme/one", "0", "1").ask(f)), 3)
}

func TestOutputsAndRoots(t *testing.T) {
	f := inventory(t)
	_, err := store.Ensure(t.Context(), f.db, graphstate.Root{Repo: "acme/stateless", Dir: ".", Workspace: "default"})
	check(t, err)
	equal(t, "outputs", each(outputs("").ask(f), func(o api.Output) string { return line(o.Root, o.Name, string(o.Value)) }),
		list(`acme/app url "https://example.test"`, `acme/net password "(sensitive value)"`, `acme/net vpc "vpc-1"`))
	equal(t, "outputs of one root", len(outputs("", "acme/app").ask(f)), 1)
	equal(t, "roots", each(roots().ask(f), func(r api.Root) string { return line(r.Name, r.Version, r.Serial) }), list("acme/app 1 1", "acme/net 1 1"))
	equal(t, "roots by glob", len(roots("*net").ask(f)), 1)
}
