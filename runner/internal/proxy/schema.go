package proxy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"stategraph/runner/internal/engine"
	"stategraph/runner/internal/providers"
	"stategraph/runner/internal/shelf"
)

// schema is what a provider says about itself, in its own bytes.
type schema struct {
	Protocol          int
	Types, Identities []byte
	HasIdentities     bool
}

func schemaMethod(protocol int) string {
	if protocol == 5 {
		return "/tfplugin5.Provider/GetSchema"
	}
	return "/tfplugin6.Provider/GetProviderSchema"
}

func identitiesMethod(protocol int) string {
	return fmt.Sprintf("/tfplugin%d.Provider/GetResourceIdentitySchemas", protocol)
}

var incidental = regexp.MustCompile(`^(_|PWD|OLDPWD|SHLVL|TF_DATA_DIR|TF_CLI_.*|` + engine.ReattachVariable + `)$`)

// schemaKey covers the environment, since a variable can turn on a provider's next major version, or make
// an argument optional. Of a credential or an input variable, only the presence counts.
func schemaKey(provider providers.Package, environ []string) string {
	var relevant []string
	for _, entry := range environ {
		switch name, value, _ := strings.Cut(entry, "="); {
		case value == "" || incidental.MatchString(name):
		case engine.NamesSecret(name), strings.HasPrefix(name, "TF_VAR_"):
			relevant = append(relevant, name)
		default:
			relevant = append(relevant, entry)
		}
	}
	slices.Sort(relevant)
	return shelf.Key(provider.Source, provider.Checksum, relevant)
}

func (p *Proxy) schemaOf(ctx context.Context, provider providers.Package, environ []string) (*schema, error) {
	key := schemaKey(provider, environ)
	if s := p.recallSchema(key); s != nil {
		return s, nil
	}
	unlock, err := p.schemas.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock() //nolint:errcheck // closing releases it
	if s := p.recallSchema(key); s != nil {
		return s, nil
	}
	s, err := p.askSchema(ctx, provider, environ)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	return s, cmp.Or(gob.NewEncoder(&encoded).Encode(s), p.schemas.Write(key, encoded.Bytes()))
}

func (p *Proxy) recallSchema(key string) (s *schema) {
	content, err := p.schemas.Read(key)
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&s) != nil {
		return nil
	}
	return s
}

// askSchema runs the provider in an empty folder, since others get the answer too.
func (p *Proxy) askSchema(ctx context.Context, provider providers.Package, environ []string) (*schema, error) {
	dir, err := os.MkdirTemp(p.sockets, "")
	if err != nil {
		return nil, err
	}
	environ = slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return incidental.MatchString(name)
	})
	process := startProcess(provider, launch{dir: dir, environ: environ}, p.sockets, p.log)
	defer process.end()
	if err := process.ready(ctx); err != nil {
		return nil, err
	}
	s := &schema{Protocol: process.client.NegotiatedVersion()}
	if s.Types, err = process.call(ctx, schemaMethod(s.Protocol), nil); err != nil {
		return nil, err
	}
	s.Identities, err = process.call(ctx, identitiesMethod(s.Protocol), nil)
	if s.HasIdentities = err == nil; err != nil && status.Code(err) != codes.Unimplemented {
		return nil, err
	}
	if s.hasErrors() {
		return nil, errors.New("the provider reports an error")
	}
	return s, nil
}
