package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// measureCheckout times `stategraph plan` on uncommitted edits, and returns the warm median.
func (b *bench) measureCheckout(ctx context.Context, w workload) (time.Duration, error) {
	b.progress("%s: stategraph plan", w.name)
	dir, err := b.folder(w.files)
	if err != nil {
		return 0, err
	}
	home, err := b.folder(files{stateFile: string(w.state)})
	if err != nil {
		return 0, err
	}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=Writer", "-c", "user.email=writer@example.com", "commit", "-m", "Start"}} {
		if _, err := output(ctx, dir, nil, "git", args...); err != nil {
			return 0, err
		}
	}
	environ := append(w.environ(), "XDG_CACHE_HOME="+home)
	samples := make([]sample, 1+b.samples)
	for n := range samples {
		c := w.edit(n)
		if err := writeFiles(dir, c.files); err != nil {
			return 0, err
		}
		var plan []byte
		samples[n], err = w.timed(func() (err error) {
			plan, err = output(ctx, dir, environ, b.binary, "plan", "--base=HEAD", "--state="+filepath.Join(home, stateFile), "--engine="+b.engine, "--json")
			return err
		})
		if err == nil {
			err = c.checkPlan(plan)
		}
		if err == nil {
			_, err = output(ctx, dir, nil, "git", "restore", ".")
		}
		if err != nil {
			return 0, fmt.Errorf("stategraph plan: %w", err)
		}
	}
	b.report.details.set("`stategraph plan`, cold", w.name, samples[0].String())
	b.report.details.set("`stategraph plan`, warm", w.name, withRange(samples[1:]))
	return median(samples[1:]).time, nil
}

func output(ctx context.Context, dir string, environ []string, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), environ...), &stderr
	out, err := command.Output()
	if err != nil {
		return out, fmt.Errorf("%s %s: %w\n%s", filepath.Base(program), args[0], err, &stderr)
	}
	return out, nil
}
