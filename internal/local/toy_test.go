package local_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"stategraph/internal/testprovider"
)

var toyMirror = sync.OnceValues(func() (testprovider.Mirror, error) {
	mirror := testprovider.Mirror(filepath.Join(sharedDir, "mirror"))
	return mirror, mirror.Build(context.Background())
})

func (s *scenario) toyMirror() testprovider.Mirror {
	s.Helper()
	mirror, err := toyMirror()
	must(s.T, err)
	return mirror
}

// installFrom gives the engine more ways to install providers, ahead of the usual ones.
func (s *scenario) installFrom(blocks ...string) {
	const opening = "provider_installation {\n"
	usual := readFile(s.T, os.Getenv("TF_CLI_CONFIG_FILE"))
	settings := filepath.Join(s.tmp, "providers.tfrc")
	writeFile(s.T, settings, strings.Replace(usual, opening, opening+strings.Join(blocks, "\n")+"\n", 1))
	s.engine.Env = append(s.engine.Env, "TF_CLI_CONFIG_FILE="+settings)
}
