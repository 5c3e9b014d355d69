package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// procField reads "name: value" from a file of Linux's /proc. Elsewhere it is empty.
func procField(file, name string) string {
	text, _ := os.ReadFile("/proc/" + file)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func procBytes(file, name string) int64 {
	kibibytes, _ := strconv.ParseInt(strings.TrimSuffix(procField(file, name), " kB"), 10, 64)
	return kibibytes << 10
}

// peakMB is a process's peak resident memory, without its children.
func peakMB(pid int) int64 { return procBytes(fmt.Sprint(pid, "/status"), "VmHWM") / 1e6 }

// conditions says what the figures were measured on, and how.
func (b *bench) conditions(ctx context.Context) string {
	machine := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if memory := procBytes("meminfo", "MemTotal"); memory > 0 {
		machine += fmt.Sprintf(" of %s, %.0f GiB", cmp.Or(procField("cpuinfo", "model name"), "an unnamed processor"), float64(memory)/(1<<30))
	}
	versions := []string{runtime.Version()}
	for _, program := range []string{b.engine, "git"} {
		if out, err := output(ctx, b.dir, nil, program, "version"); err == nil {
			line, _, _ := strings.Cut(string(out), "\n")
			versions = append(versions, line)
		}
	}
	versions = append(versions, slices.Sorted(maps.Keys(b.versions))...)
	text := fmt.Sprintf("- Machine: %s.\n- Versions: %s.\n", machine, strings.Join(versions, ", ")) +
		fmt.Sprintf("- Warm figures are the median of %d different changes, with their range. The whole-root change is the median of three. "+
			"The engine alone and the import are the median of five runs, or of as many as start within five seconds. A question is the median of %d subjects.\n", b.samples, subjects) +
		fmt.Sprintf("- The run took %s.\n", time.Since(b.started).Round(time.Second))
	if b.scale != 1 {
		text += fmt.Sprintf("- **Sizes are scaled by %g. The targets are meant for the full sizes.**\n", b.scale)
	}
	return text
}
