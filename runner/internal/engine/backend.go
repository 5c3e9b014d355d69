package engine

import (
	"context"
	"io"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// InitBackend runs `init` with the values of -backend-config. The engine would go on to install the providers
// that the state names, so it is told to look only in the empty folder noProviders. It then fails, but by
// that time it has recorded the backend.
func (s *Session) InitBackend(ctx context.Context, backendConfig []string, noProviders string) error {
	arguments := []string{"-plugin-dir=" + noProviders}
	for _, value := range backendConfig {
		arguments = append(arguments, "-backend-config="+value)
	}
	defer s.addArguments("init", arguments...)()
	return s.run(ctx, io.Discard, func() error { return s.tf.Init(ctx, tfexec.Get(false)) })
}

var onlyDefault = regexp.MustCompile(`workspaces\s+not\s+supported`)

// Workspaces lists those that the backend has.
func (s *Session) Workspaces(ctx context.Context) (names []string, err error) {
	err = s.run(ctx, io.Discard, func() (err error) {
		names, _, err = s.tf.WorkspaceList(ctx)
		return err
	})
	if err != nil && onlyDefault.MatchString(err.Error()) {
		return []string{"default"}, nil
	}
	return names, err
}

var jsonStart = regexp.MustCompile(`(?m)^\{`)

// PullState returns the selected workspace's state, or nothing. Most backends create a workspace that is missing.
func (s *Session) PullState(ctx context.Context) ([]byte, error) {
	defer s.addArguments("state_pull", "-no-color")()
	var output string
	err := s.run(ctx, io.Discard, func() (err error) {
		output, err = s.tf.StatePull(ctx)
		return err
	})
	start := jsonStart.FindStringIndex(output) // warnings come first
	if err != nil || start == nil {
		return nil, err
	}
	return []byte(strings.TrimSpace(output[start[0]:]) + "\n"), nil
}
