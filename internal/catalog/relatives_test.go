package catalog_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"stategraph/internal/api"
	"stategraph/internal/catalog"
)

func wordRelative(r api.Relative) string {
	marks := map[bool]string{true: "direct"}[r.Direct] + " " + map[bool]string{true: "inferred"}[r.Inferred]
	return strings.ReplaceAll(line(marks, r.Root, r.Address, "<", r.Edge, r.ViaRoot, r.Via, r.Attribute), "acme/", "")
}

// wantRelatives also checks that the direct ones are the same when they are asked for alone.
func (f fixture) wantRelatives(direction catalog.Direction, subject catalog.Subject, want ...string) {
	f.t.Helper()
	all := relatives(direction, subject, false).ask(f)
	equal(f.t, "relatives", each(all, wordRelative), want)
	equal(f.t, "direct relatives", relatives(direction, subject, true).ask(f), slices.DeleteFunc(all, func(r api.Relative) bool { return !r.Direct }))
}

func TestRecordedEdges(t *testing.T) {
	f := newFixture(t)
	of := func(address string, dependencies ...string) entry {
		return instance(address, values{}, dependencies...)
	}
	f.put("acme/twin", of("t.a"), of("t.stranger", "t.a"))
	for _, tc := range []struct {
		name      string
		state     []entry
		direction catalog.Direction
		subject   string
		want      []string
	}{
		{
			"dependents in a chain", []entry{of("t.a"), of("t.b", "t.a"), of("t.c", "t.a", "t.b"), of("t.d", "t.a", "t.b", "t.c")}, catalog.Dependents, "t.a",
			list("direct r t.b < recorded r t.a", "r t.c < recorded r t.b", "r t.d < recorded r t.c"),
		},
		{
			"dependencies in a chain", []entry{of("t.a"), of("t.b", "t.a"), of("t.c", "t.a", "t.b"), of("t.d", "t.a", "t.b", "t.c")}, catalog.Dependencies, "t.d",
			list("direct r t.c < recorded r t.d", "r t.a < recorded r t.b", "r t.b < recorded r t.c"),
		},
		{"none", []entry{of("t.a"), of("t.b", "t.a")}, catalog.Dependents, "t.b", nil},
		{"a dependency that is gone", []entry{of("t.b", "t.gone")}, catalog.Dependencies, "t.b", nil},
		{
			"instances share their node's edges", []entry{of("t.a[0]"), of("t.a[1]"), of(`t.b["x"]`, "t.a"), of(`t.b["y"]`, "t.a")}, catalog.Dependents, "t.a[1]",
			list(`direct r t.b["x"] < recorded r t.a`, `direct r t.b["y"] < recorded r t.a`),
		},
		{
			"a module, left and entered again",
			[]entry{of("module.m[0].t.a"), of("t.b", "module.m.t.a"), of("module.m[0].t.c", "module.m.t.a", "t.b"), of("t.d", "module.m.t.a", "t.b", "module.m.t.c")},
			catalog.Dependents, "module.m", list("direct r t.b < recorded r module.m.t.a", "direct r t.d < recorded r module.m.t.c"),
		},
		{
			"a deposed object is listed once", []entry{of("t.a"), of("t.b"), of("t.b", "t.a").with("deposed", "00000001")}, catalog.Dependents, "t.a",
			list("direct r t.b < recorded r t.a"),
		},
		{
			"a cycle behind the subject", []entry{of("t.a"), of("t.b", "t.a", "t.c"), of("t.c", "t.a", "t.b")}, catalog.Dependents, "t.a",
			list("direct r t.b < recorded r t.a", "direct r t.c < recorded r t.a"),
		},
		{"a cycle through the subject", []entry{of("t.a", "t.a", "t.b"), of("t.b", "t.a", "t.b")}, catalog.Dependents, "t.a", list("direct r t.b < recorded r t.a")},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f.in(t).put("acme/r", tc.state...)
			f.in(t).wantRelatives(tc.direction, at("acme/r", tc.subject), tc.want...)
		})
	}
	wantProblem(t, relatives(catalog.Dependents, at("acme/r", "t.z"), false).refusal(f, ""), http.StatusNotFound, "acme/r has nothing at t.z")
}

func TestEdgesAcrossRoots(t *testing.T) {
	f := newFixture(t)
	f.put("acme/net",
		instance("aws_security_group.web", values{"id": "sg-1"}),
		instance("aws_rule.https", values{"id": "sgr-1", "security_group_id": "sg-1"}, "aws_security_group.web"),
		instance("aws_s3_bucket.logs", values{"id": "logs", "arn": "arn:aws:s3:::logs"}),
		instance("aws_iam_role.deploy", values{"id": "deploy", "name": "deploy"}),
		output("region", "eu"))
	f.put("acme/app:prod",
		remoteState("data.terraform_remote_state.net", "acme/net"),
		instance("aws_instance.web", values{"id": "i-1", "groups": list("sg-1"), "ami": "ami-9"}, "data.terraform_remote_state.net"),
		instance("aws_alarm.cpu", values{}, "aws_instance.web", "data.terraform_remote_state.net"),
		instance("aws_iam_policy.write", values{"policy": `{"Statement":[{"Resource":["arn:aws:s3:::logs/*"]}]}`}),
		instance("aws_attachment.borrowed", values{"role": "deploy"}))
	f.put("acme/dns",
		instance("aws_record.web", values{"target": "i-1"}),
		instance("aws_iam_role.deploy", values{"id": "deploy", "name": "deploy"}),
		instance("aws_attachment.own", values{"role": "deploy"}))

	group := list(
		"direct inferred app:prod aws_instance.web < inferred net aws_security_group.web groups",
		"direct net aws_rule.https < recorded net aws_security_group.web",
		"inferred app:prod aws_alarm.cpu < recorded app:prod aws_instance.web",
		"inferred dns aws_record.web < inferred app:prod aws_instance.web target")
	for _, tc := range []struct {
		name      string
		caller    []string
		direction catalog.Direction
		subject   catalog.Subject
		want      []string
	}{
		{"an id that others hold", list("*"), catalog.Dependents, at("acme/net", "aws_security_group.web"), group},
		{"the same, by cloud id", list("*"), catalog.Dependents, catalog.Subject{ID: "sg-1"}, group},
		{"never through a hidden root", list("acme/net", "acme/dns"), catalog.Dependents, catalog.Subject{ID: "sg-1"}, group[1:2]},
		{"nor back through one", list("acme/net", "acme/dns"), catalog.Dependencies, at("acme/dns", "aws_record.web"), nil},
		{"readers of an output", list("*"), catalog.Dependents, at("acme/net", "output.region"), list(
			"direct app:prod data.terraform_remote_state.net < remote_state net output.region outputs",
			"app:prod aws_alarm.cpu < recorded app:prod aws_instance.web",
			"app:prod aws_instance.web < recorded app:prod data.terraform_remote_state.net",
			"inferred dns aws_record.web < inferred app:prod aws_instance.web target")},
		{"dependencies of every kind", list("*"), catalog.Dependencies, catalog.Subject{ID: "i-1"}, list(
			"direct app:prod data.terraform_remote_state.net < recorded app:prod aws_instance.web",
			"direct inferred net aws_security_group.web < inferred app:prod aws_instance.web groups",
			"net output.region < remote_state app:prod data.terraform_remote_state.net outputs")},
		{"an ARN in a policy", list("*"), catalog.Dependents, catalog.Subject{ID: "logs"}, list(
			"direct inferred app:prod aws_iam_policy.write < inferred net aws_s3_bucket.logs policy")},
		{"a name, unless the holder's root has its own", list("*"), catalog.Dependents, at("acme/net", "aws_iam_role.deploy"), list(
			"direct inferred app:prod aws_attachment.borrowed < inferred net aws_iam_role.deploy role")},
		{"a name in its own root", list("*"), catalog.Dependencies, at("acme/dns", "aws_attachment.own"), list(
			"direct inferred dns aws_iam_role.deploy < inferred dns aws_attachment.own role")},
		{"an id that no root manages", list("acme/app*"), catalog.Dependents, catalog.Subject{ID: "ami-9"}, list(
			"direct inferred app:prod aws_instance.web < inferred ami-9 ami",
			"inferred app:prod aws_alarm.cpu < recorded app:prod aws_instance.web")},
		{"an id that a hidden root manages", list("acme/dns"), catalog.Dependents, catalog.Subject{ID: "i-1"}, list(
			"direct inferred dns aws_record.web < inferred i-1 target")},
	} {
		t.Run(tc.name, func(t *testing.T) { f.in(t).as(tc.caller...).wantRelatives(tc.direction, tc.subject, tc.want...) })
	}
	for _, q := range []refuser{
		relatives(catalog.Dependents, catalog.Subject{ID: awkward}, false),
		relatives(catalog.Dependents, catalog.Subject{ID: "ami-9", Roots: list("acme/net")}, false),
		relatives(catalog.Dependencies, catalog.Subject{ID: "ami-9"}, false),
	} {
		wantProblem(t, q.refusal(f, ""), http.StatusNotFound, "no resource has the cloud id")
	}

	f.put("acme/app:prod", instance("aws_instance.web", values{"id": "i-1", "groups": list("sg-2")}))
	f.wantRelatives(catalog.Dependents, catalog.Subject{ID: "sg-1"}, group[1])
	f.wantRelatives(catalog.Dependents, at("acme/net", "output.region"))
}
