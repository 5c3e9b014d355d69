package runner

import (
	"context"

	"stategraph/graphstate"
	"stategraph/runner/internal/engine"
)

type proxied struct{}

func (p *Plan) run(ctx context.Context, _ graphstate.State) (text string, raw []byte, err error) {
	c, w := p.slice.config, p.workdir
	session, err := p.session(w.Shadow)
	if err != nil {
		return "", nil, err
	}
	// Where the analysis stumbled, the engine finds the modules itself and has the last word.
	if err := session.Init(ctx, len(c.graph.Problems)+len(c.graph.Uninstalled) > 0); err != nil {
		return "", nil, err
	}
	if err := w.CheckBackend(); err != nil {
		return "", nil, err
	}
	if text, err = session.Plan(ctx, w.PlanFile, p.slice.options.Replace); err != nil {
		return "", nil, err
	}
	raw, err = session.Show(ctx, w.PlanFile)
	return text, raw, err
}

func (p *Plan) session(dir string) (*engine.Session, error) {
	source, w := p.slice.config.source, p.workdir
	place := engine.Place{Dir: dir, DataDir: w.DataDir, VarFiles: source.VarFiles}
	if w.NeedsStateFlag {
		place.StateFile = w.StateFile
	}
	return source.Engine.engine.In(place)
}
