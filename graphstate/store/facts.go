package store

import (
	"encoding/json"
	"net/url"
	"runtime"
	"strings"
	"sync"

	"stategraph/graphstate"
	"stategraph/internal/mask"
)

// facts is what is stored of an object beside its sealed body, for questions.
type facts struct {
	resource
	tainted     bool
	attributes  []byte // nil for a check result
	changed     []string
	readsRoot   string
	identifiers []identifier
	secrets     []mask.Secret
}

// resource is empty for anything but an instance.
type resource struct{ Module, Mode, Type, Provider string }

func resourceOf(o graphstate.Object) (r resource) {
	_ = json.Unmarshal(o.Resource, &r) // splitting the state has checked it
	return r
}

// factsOf masks what an instance or an output marks in itself, and what is known.
func factsOf(of resource, address string, body []byte, known masks) facts {
	read := mask.Read(of.Type, body, known.marksOf(address)...)
	f := facts{resource: of, tainted: read.Tainted, secrets: read.Secrets, attributes: read.JSON(known.sets)}
	f.identifiers = identifiersOf(of, read.Attributes, known.sets)
	if of.Type == "terraform_remote_state" {
		f.readsRoot = remoteRoot(read.Attributes)
	}
	return f
}

// factsOfAll takes, in before, the bodies that the objects replace.
func factsOfAll(objects []graphstate.Object, before map[graphstate.ObjectID][]byte, known masks) []facts {
	all := make([]facts, len(objects))
	inParallel(len(objects), func(i int) {
		o := objects[i]
		if o.Kind == graphstate.CheckResult {
			return
		}
		of := resourceOf(o)
		of.Provider = providerSource(of.Provider, o.Body)
		all[i] = factsOf(of, o.Address, o.Body, known)
		if was, existed := before[o.ObjectID]; existed {
			all[i].changed = mask.Changed(of.Type, was, o.Body)
		}
	})
	return all
}

// maskAgain masks the secrets that the objects have brought with them, in each other.
func maskAgain(objects []graphstate.Object, all []facts, known masks) {
	inParallel(len(objects), func(i int) {
		if o, f := objects[i], &all[i]; f.attributes != nil && known.sets.In(o.Body) {
			again := factsOf(f.resource, o.Address, o.Body, known)
			f.attributes, f.identifiers = again.attributes, again.identifiers
		}
	})
}

func inParallel(count int, f func(i int)) {
	var group sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), count)
	for first := range workers {
		group.Go(func() {
			for i := first; i < count; i += workers {
				f(i)
			}
		})
	}
	group.Wait()
}

// providerSource takes registry.terraform.io/hashicorp/aws from the address of a provider's configuration.
func providerSource(configuration string, body []byte) string {
	if configuration == "" { // OpenTofu names a provider that has for_each on the instance
		var instance struct{ Provider string }
		_ = json.Unmarshal(body, &instance)
		configuration = instance.Provider
	}
	if _, rest, found := strings.Cut(configuration, `provider["`); found {
		configuration, _, _ = strings.Cut(rest, `"`)
	}
	return mask.Storable(configuration)
}

// remoteRoot returns the root whose http backend a terraform_remote_state reads, or "". A server has no one name,
// so the host does not count.
func remoteRoot(attributes map[string]any) string {
	config, _ := attributes["config"].(map[string]any)
	address, _ := config["address"].(string)
	parsed, err := url.Parse(address)
	if err != nil || attributes["backend"] != "http" {
		return ""
	}
	root, found := graphstate.RootOfPath(parsed.Path)
	if !found || checkName(root.String()) != nil {
		return ""
	}
	return root.String()
}

func secretsOf(all []facts) (found []secret) {
	for _, f := range all {
		found = appendSecrets(found, f.secrets)
	}
	return found
}
