package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// How long the engine gets to wind down after an interrupt, before it is killed. An apply must be able
// to finish the calls that it has started, or what they make is never recorded.
const (
	planGrace  = 15 * time.Second
	applyGrace = 30 * time.Minute
)

const maxOutputBytes = 32 << 20

// Failure is an engine command that went wrong.
type Failure struct {
	Output string
	// Died is set if the engine was killed or crashed, and so had no chance to record what it did.
	Died  bool
	cause error
}

func (f *Failure) Error() string { return f.Output }
func (f *Failure) Unwrap() error { return f.cause }

// Place says where the engine runs, and on what.
type Place struct {
	Dir, DataDir string
	VarFiles     []string
	StateFile    string // if the backend does not name it
}

// Session runs commands in one folder, one at a time.
type Session struct {
	Place
	engine *Engine
	tf     *tfexec.Terraform
}

// In returns a session in the given place.
func (e *Engine) In(place Place) (*Session, error) {
	tf, err := tfexec.NewTerraform(place.Dir, e.path)
	if err != nil {
		return nil, err
	}
	env := tfexec.CleanEnv(maps.Clone(e.env))
	env["TF_DATA_DIR"], env["PWD"] = place.DataDir, place.Dir
	if err := cmp.Or(tf.SetEnv(env), tf.SetWaitDelay(planGrace)); err != nil {
		return nil, err
	}
	// SetEnv refuses TF_VAR_* and TF_CLI_ARGS_*, but keeps the map. As -var, variables would outrank
	// tfvars files, and show in ps.
	for name, value := range e.Variables() {
		env["TF_VAR_"+name] = value
	}
	for _, command := range e.commandsWithVariables() {
		for _, name := range place.VarFiles {
			env["TF_CLI_ARGS_"+command] += " -var-file='" + strings.ReplaceAll(name, "'", `'"'"'`) + "'"
		}
	}
	return &Session{Place: place, engine: e, tf: tf}, nil
}

// Get installs modules.
func (s *Session) Get(ctx context.Context) error {
	return s.run(ctx, io.Discard, func() error { return s.tf.Get(ctx) })
}

// The engine's plugin cache is not safe for concurrent installs.
var installing sync.Mutex

// Init installs providers, and modules too if get is set.
func (s *Session) Init(ctx context.Context, get bool) error {
	if s.engine.env["TF_PLUGIN_CACHE_DIR"] != "" {
		installing.Lock()
		defer installing.Unlock()
	}
	return s.run(ctx, io.Discard, func() error { return s.tf.Init(ctx, tfexec.Get(get)) })
}

// Plan saves a plan to planFile, and returns what the engine printed.
func (s *Session) Plan(ctx context.Context, planFile string, replace []string) (string, error) {
	options := []tfexec.PlanOption{tfexec.Out(planFile), s.stateOption()}
	for _, address := range replace {
		options = append(options, tfexec.Replace(address))
	}
	var output limitedBuffer
	err := s.run(ctx, &output, func() error {
		_, err := s.tf.Plan(ctx, options...)
		return cmp.Or(err, ctx.Err())
	})
	return output.String(), err
}

// Show returns a saved plan as JSON, in the engine's own bytes. It follows Init in the same session,
// because a session's first command also prints the engine's version.
func (s *Session) Show(ctx context.Context, planFile string) ([]byte, error) {
	var output bytes.Buffer
	err := s.run(ctx, &output, func() error {
		_, err := s.tf.ShowPlanFile(ctx, planFile, tfexec.JSONNumber(true))
		return err
	})
	return output.Bytes(), err
}

// Apply applies a saved plan.
func (s *Session) Apply(ctx context.Context, planFile string, output io.Writer) error {
	if err := s.tf.SetWaitDelay(applyGrace); err != nil {
		return err
	}
	return s.run(ctx, output, func() error { return s.tf.Apply(ctx, tfexec.DirOrPlan(planFile), s.stateOption()) })
}

// stateOption has no effect without a StateFile.
func (s *Session) stateOption() *tfexec.StateOption {
	return tfexec.State(s.StateFile) //nolint:staticcheck // the only way that adds no file to the root's folder
}

func (s *Session) run(ctx context.Context, stdout io.Writer, command func() error) error {
	var stderr limitedBuffer
	s.tf.SetStdout(stdout)
	s.tf.SetStderr(&stderr)
	err := command()
	if err == nil {
		return nil
	}
	failure := &Failure{Output: strings.TrimSpace(stderr.String()), cause: context.Cause(ctx)}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		// Until the engine handles interrupts, it has not started any work.
		status, _ := exit.Sys().(syscall.WaitStatus)
		failure.Died = exit.ExitCode() != 1 && status.Signal() != syscall.SIGINT
	}
	if failure.cause != nil {
		failure.Output = strings.TrimSpace(fmt.Sprintf("The engine was stopped: %v.\n\n%s", failure.cause, failure.Output))
	} else if failure.Output == "" {
		failure.Output = "The engine failed: " + err.Error()
	}
	return failure
}

// limitedBuffer keeps the start of what it is given.
type limitedBuffer struct{ text []byte }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	b.text = append(b.text, p[:min(len(p), maxOutputBytes-len(b.text))]...)
	return len(p), nil
}

func (b *limitedBuffer) String() string { return string(b.text) }
