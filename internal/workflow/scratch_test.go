package workflow

import (
	"errors"
	"testing"
)

func TestOnlyTheServersPathsAreHidden(t *testing.T) {
	t.Setenv("HOME", "/home/server")
	w := &Workflow{Config: Config{DataDir: "/data"}}
	for text, want := range map[string]string{
		`"/data/db" -> "s3://bucket/data/x"`:                  `"/data/db" -> "s3://bucket/data/x"`,
		`no file at "/data/work/trees/1/12/tree/prod/x.json"`: `no file at "prod/x.json"`,
		`input = "/data/stable/3"`:                            `input = "."`,
		"search locations\n\n  - /opt/mirror":                 "search locations\n\n  - (a folder on the server)",
		`open /home/server/.aws/config: denied`:               `open $HOME/.aws/config: denied`,
	} {
		if got := w.forUsers(errors.New(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
