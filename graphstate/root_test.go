package graphstate_test

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"stategraph/graphstate"
)

var rootNames = []struct{ text, repo, dir, workspace, canonical string }{
	{"acme/infra", "acme/infra", ".", "default", "acme/infra"},
	{"Acme/Infra:Envs/Prod@Blue", "acme/infra", "Envs/Prod", "Blue", "acme/infra:Envs/Prod@Blue"},
	{"acme/infra:.@default", "acme/infra", ".", "default", "acme/infra"},
	{"acme/infra@blue", "acme/infra", ".", "blue", "acme/infra@blue"},
	{"acme/infra:./envs//old/../prod/", "acme/infra", "envs/prod", "default", "acme/infra:envs/prod"},
	{"group/subgroup/infra:a:b", "group/subgroup/infra", "a:b", "default", "group/subgroup/infra:a:b"},
	{"acme/infra:app@2@default", "acme/infra", "app@2", "default", "acme/infra:app@2@default"},
}

func TestParseRoot(t *testing.T) {
	for _, tc := range rootNames {
		root, err := graphstate.ParseRoot(tc.text)
		want := graphstate.Root{Repo: tc.repo, Dir: tc.dir, Workspace: tc.workspace}
		if err != nil || root != want || root.String() != tc.canonical {
			t.Errorf("ParseRoot(%q) = %#v named %s, %v; want %#v named %s", tc.text, root, root, err, want, tc.canonical)
		}
	}
}

func TestParseRootRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "not a repository",
		"infra":                                 "not a repository",
		"acme/../infra":                         "not a repository",
		"acme/in fra":                           "not a repository",
		"acme/infra:../other":                   "not a folder inside",
		"acme/infra:/etc":                       "not a folder inside",
		"acme/infra:a\nb":                       "not a folder inside",
		"acme/infra@..":                         "not a workspace",
		"acme/infra@a/b":                        "not a workspace",
		"acme/infra@" + strings.Repeat("w", 91): "not a workspace",
	} {
		if _, err := graphstate.ParseRoot(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseRoot(%q): %v; want %q", text, err, want)
		}
	}
}

func FuzzParseRoot(f *testing.F) {
	for _, tc := range rootNames {
		f.Add(tc.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := graphstate.ParseRoot(text)
		if err != nil {
			return
		}
		if again, err := graphstate.ParseRoot(root.String()); err != nil || again != root {
			t.Errorf("%#v prints as %q, which reads as %#v, %v", root, root, again, err)
		}
		for _, part := range []string{root.Repo, root.Dir, root.Workspace} {
			if !filepath.IsLocal(part) {
				t.Errorf("%q has the part %q, which leaves its folder", text, part)
			}
		}
	})
}

func TestRootPath(t *testing.T) {
	for name, want := range map[string]string{
		"acme/infra":                "/state/acme/infra",
		"state/state:state/a@blue":  "/state/state/state:state/a@blue",
		"acme/infra:app@2@default":  "/state/acme/infra:app@2@default",
		"acme/infra:50% é/why?#not": "/state/acme/infra:50%25%20%C3%A9/why%3F%23not",
	} {
		root, err := graphstate.ParseRoot(name)
		if err != nil || root.Path() != want {
			t.Errorf("%s has the path %s, %v; want %s", name, root.Path(), err, want)
		}
		for _, address := range []string{"https://host" + want, "https://host/proxy" + want + "/"} {
			parsed, err := url.Parse(address)
			if err != nil {
				t.Fatal(err)
			}
			if again, found := graphstate.RootOfPath(parsed.Path); !found || again != root {
				t.Errorf("%s leads to %s, %t", address, again, found)
			}
		}
	}
	for _, path := range []string{"", "/state/", "/state/infra", "/states/acme/infra", "acme/infra", "/state/acme/infra:../a"} {
		if root, found := graphstate.RootOfPath(path); found {
			t.Errorf("%q leads to %s", path, root)
		}
	}
}
