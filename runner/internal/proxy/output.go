package proxy

import (
	"bytes"
	"cmp"
	"os"
	"strings"

	"github.com/hashicorp/go-hclog"
)

func (p *Proxy) openLog() (err error) {
	options := &hclog.LoggerOptions{Name: "provider", Level: hclog.Off}
	if p.LogFile != "" {
		if p.logFile, err = os.OpenFile(p.LogFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return err
		}
		options.Output, options.Level = p.logFile, cmp.Or(hclog.LevelFromString(p.LogLevel), hclog.Trace)
	}
	p.log = hclog.New(options)
	return nil
}

const maxTraceLines = 100

// stackTrace keeps what a provider prints from a panic on. It keeps no log lines, which may hold secrets.
// Each write is a line, or the end of one.
type stackTrace struct{ lines []string }

func (t *stackTrace) Write(line []byte) (int, error) {
	begun := len(t.lines) > 0 || bytes.HasPrefix(line, []byte("panic: ")) || bytes.HasPrefix(line, []byte("fatal error: "))
	if begun && len(t.lines) < maxTraceLines && string(line) != "\n" && !bytes.HasPrefix(line, []byte(`{"@`)) {
		t.lines = append(t.lines, string(line))
	}
	return len(line), nil
}

func (t *stackTrace) String() string { return strings.Join(t.lines, "\n") }
