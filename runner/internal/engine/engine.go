// Package engine runs the stock terraform or tofu binary.
package engine

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stategraph/runner/internal/module"
)

// Engine is a binary, with the environment that it runs in.
type Engine struct {
	Dialect module.Dialect
	Version string
	path    string
	env     map[string]string
}

var (
	versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(\S+)`)
	// Arguments from the environment would change a plan behind the analysis.
	planningArgument = regexp.MustCompile(`(^|[\s"'])--?(var|var-file|target|exclude|replace|destroy|refresh-only|state)\b`)
)

// Find locates the engine called name, and asks it what it is from the folder dir. With no name it
// takes terraform, or else tofu.
func Find(ctx context.Context, name, dir string, environ []string) (*Engine, error) {
	e := &Engine{env: map[string]string{"CHECKPOINT_DISABLE": "1"}}
	for _, entry := range environ {
		key, value, _ := strings.Cut(entry, "=")
		switch {
		case key == "TF_ENCRYPTION" && value != "":
			return nil, fmt.Errorf("%s is set, but encrypted OpenTofu state cannot be sliced: migrate it with the `unencrypted` method, then unset the variable", key)
		case key == "TF_CLI_ARGS" || key == "TF_CLI_ARGS_plan":
			if found := planningArgument.FindStringSubmatch(value); found != nil {
				return nil, fmt.Errorf("%s passes -%s, which slicing cannot follow: unset it, and give values with --var-file or TF_VAR_NAME", key, found[2])
			}
		}
		e.env[key] = value
	}
	var err error
	if e.path, err = lookPath(name); err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, e.path, "version")
	command.Dir, command.Env = dir, append([]string{"CHECKPOINT_DISABLE=1"}, environ...)
	output, err := command.CombinedOutput()
	match := versionLine.FindStringSubmatch(string(output))
	if err != nil || match == nil {
		return nil, fmt.Errorf("%s is not Terraform or OpenTofu: `version` printed %.200q; give --engine terraform, tofu or a path to either", e.path, output)
	}
	e.Dialect, e.Version = module.Terraform, match[2]
	if match[1] == "OpenTofu" {
		e.Dialect = module.OpenTofu
	}
	return e, nil
}

func lookPath(name string) (string, error) {
	candidates := []string{name}
	if name == "" {
		candidates = []string{string(module.Terraform), string(module.OpenTofu)}
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(found)
		}
	}
	return "", fmt.Errorf("cannot find the engine %s: install it, or give its path with --engine", strings.Join(candidates, " or "))
}

// Variables returns the values that the environment gives to root variables.
func (e *Engine) Variables() map[string]string {
	variables := map[string]string{}
	for key, value := range e.env {
		if name, ok := strings.CutPrefix(key, "TF_VAR_"); ok {
			variables[name] = value
		}
	}
	return variables
}

// commandsWithVariables lists the commands that take -var-file; older engines refuse it. A module's source
// may need a variable whenever the configuration is loaded. An apply needs the ephemeral ones again, and
// OpenTofu fails it if the values at hand are not the plan's.
func (e *Engine) commandsWithVariables() []string {
	switch {
	case e.Dialect == module.OpenTofu && e.atLeast(1, 8), e.Dialect == module.Terraform && e.atLeast(1, 15):
		return []string{"get", "init", "plan", "show", "apply"}
	case e.Dialect == module.Terraform && e.atLeast(1, 10):
		return []string{"plan", "apply"}
	}
	return []string{"plan"}
}

func (e *Engine) atLeast(major, minor int) bool {
	var own [2]int
	_, _ = fmt.Sscanf(e.Version, "%d.%d", &own[0], &own[1]) // a version that does not parse counts as old
	return slices.Compare(own[:], []int{major, minor}) >= 0
}

var secretName = regexp.MustCompile(`(?i)secret|token|passw|credential|_key$|_key_id$`)

// Secrets returns the values of the environment whose names suggest credentials.
func (e *Engine) Secrets() (values []string) {
	for key, value := range e.env {
		if secretName.MatchString(key) {
			values = append(values, value)
		}
	}
	return values
}

// DataDir returns where the user's engine installs modules, from the root's folder.
func (e *Engine) DataDir() string {
	if dir := e.env["TF_DATA_DIR"]; dir != "" {
		return filepath.Clean(dir)
	}
	return ".terraform"
}
