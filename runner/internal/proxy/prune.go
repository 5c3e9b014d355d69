package proxy

import (
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers, which protocols 5 and 6 share.
const (
	schemaDiagnostics   = 4
	schemaCapabilities  = 6
	identityDiagnostics = 2
	schemaIsOptional    = 2 // in the capabilities
	severityIsError     = 1 // in a diagnostic
	mapKey              = 1
)

var (
	// The maps of resources, data sources, ephemeral resources, list resources and actions.
	schemaMaps   = []protowire.Number{2, 3, 8, 9, 11}
	identityMaps = []protowire.Number{1}
)

// answers is a schema as one slice's engine gets it.
type answers struct {
	schema
	used bool // some type is left
}

// prune keeps everything if one of the types is unknown, so that the engine can suggest what was meant.
func (s schema) prune(source string, types map[string]bool) answers {
	if types == nil {
		return answers{s, true}
	}
	pruned, found := s, map[string]bool{}
	pruned.types = keepEntries(s.types, schemaMaps, types, found)
	pruned.identities = keepEntries(s.identities, identityMaps, types, found)
	for name := range types {
		if !found[name] && strings.HasPrefix(name, path.Base(source)+"_") {
			return answers{s, true}
		}
	}
	return answers{pruned, len(found) > 0}
}

func keepEntries(message []byte, maps []protowire.Number, types, found map[string]bool) (kept []byte) {
	for f := range fields(message) {
		if slices.Contains(maps, f.number) {
			name := string(valueOf(f.value, mapKey))
			if !types[name] {
				continue
			}
			found[name] = true
		}
		kept = append(kept, f.whole...)
	}
	return kept
}

func (s schema) mustBeAsked() bool {
	return !isOne(valueOf(s.types, schemaCapabilities), schemaIsOptional)
}

func (s schema) hasErrors() bool {
	for number, message := range map[protowire.Number][]byte{schemaDiagnostics: s.types, identityDiagnostics: s.identities} {
		for f := range fields(message) {
			if f.number == number && isOne(f.value, severityIsError) {
				return true
			}
		}
	}
	return false
}
