package postgres

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

const quotedLogLines = 5

// process is one of PostgreSQL's programs, running.
type process struct {
	cmd      *exec.Cmd
	exited   chan struct{}
	err      error // set before exited is closed
	log      string
	logStart int64
}

// launch starts a program that works in folder. It passes args the path by which the program can get there.
func (c *cluster) launch(ctx context.Context, program, folder string, args func(folder string) []string) (*process, error) {
	opened, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	reachable, err := c.account.reach(ctx, opened)
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(c.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{exited: make(chan struct{}), log: log.Name()}
	if p.logStart, err = log.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	p.cmd = c.account.command(context.WithoutCancel(ctx), filepath.Join(c.bin, program), args(reachable)...)
	p.cmd.Stdout, p.cmd.Stderr = log, log
	p.cmd.ExtraFiles = []*os.File{opened, c.claim.processes}
	stopWithParent(p.cmd.SysProcAttr)

	started := make(chan error)
	go p.supervise(started)
	if err := <-started; err != nil {
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	return p, nil
}

func (p *process) supervise(started chan<- error) {
	// To Linux the parent is the thread that forked, so that thread must last as long as the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)
	err := p.cmd.Start()
	started <- err
	if err == nil {
		p.err = p.cmd.Wait()
	}
}

func (p *process) pid() int { return p.cmd.Process.Pid }

func (p *process) wait() error {
	<-p.exited
	if p.err != nil {
		return p.failure()
	}
	return nil
}

// stop asks for a fast shutdown, which disconnects clients instead of waiting for them.
func (p *process) stop() error {
	_ = p.cmd.Process.Signal(syscall.SIGINT) // if it has exited, wait says how
	return p.wait()
}

// kill ends the program and its children.
func (p *process) kill() {
	_ = syscall.Kill(-p.pid(), syscall.SIGKILL) // they may have gone already
	<-p.exited
}

// failure explains an exit with the program's last words.
func (p *process) failure() error {
	text, _ := os.ReadFile(p.log) // the exit status is still worth reporting
	lines := strings.Split(strings.TrimSpace(string(text[min(p.logStart, int64(len(text))):])), "\n")
	return fmt.Errorf("%s ended with %s; the end of %s is:\n%s", filepath.Base(p.cmd.Path), p.cmd.ProcessState, p.log,
		strings.Join(lines[max(0, len(lines)-quotedLogLines):], "\n"))
}
