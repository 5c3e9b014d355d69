package store

import (
	"encoding/json"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"stategraph/graphstate"
	"stategraph/internal/cloudid"
	"stategraph/internal/mask"
)

// facts is what is stored of an object beside its sealed body, for questions.
type facts struct {
	resource
	tainted     bool
	attributes  []byte // nil for a check result
	changed     []string
	readsRoot   string
	identifiers []cloudid.Identifier
	secrets     []mask.Secret
}

// resource is empty for anything but an instance.
type resource struct{ Module, Mode, Type, Provider string }

func resourceOf(o graphstate.Object) (r resource) {
	_ = json.Unmarshal(o.Resource, &r) // splitting the state has checked it
	return r
}

// factsOf masks what each object marks in itself, and what known holds. Before is what they replace.
func factsOf(objects []graphstate.Object, before map[graphstate.ObjectID][]byte, known mask.Sets) []facts {
	all := make([]facts, len(objects))
	inParallel(len(objects), func(i int) {
		o, f := objects[i], &all[i]
		if o.Kind == graphstate.CheckResult {
			return
		}
		f.resource = resourceOf(o)
		read, managedType := mask.Read(f.Type, o.Body, nil), ""
		if f.Mode == "managed" {
			managedType = f.Type
		}
		f.tainted, f.secrets, f.attributes = read.Tainted, read.Secrets, read.JSON(known)
		f.identifiers, f.Provider = cloudid.In(managedType, read.Attributes), providerSource(f.Provider, o.Body)
		if f.Type == "terraform_remote_state" {
			f.readsRoot = remoteRoot(read.Attributes)
		}
		if was, existed := before[o.ObjectID]; existed {
			f.changed = mask.Changed(f.Type, was, o.Body)
		}
	})
	return all
}

// maskAgain masks the secrets that the objects have brought with them, in each other.
func maskAgain(objects []graphstate.Object, all []facts, known mask.Sets) {
	inParallel(len(objects), func(i int) {
		if all[i].attributes != nil && known.In(objects[i].Body) {
			all[i].attributes = mask.Read(all[i].Type, objects[i].Body, nil).JSON(known)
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

func secretsOf(all []facts) (found []mask.Secret) {
	for _, f := range all {
		found = append(slices.Grow(found, len(f.secrets)), f.secrets...)
	}
	return found
}
