package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/internal/api"
)

// Address tells a deposed object from the current one.
func Address(address, deposed string) string {
	if deposed != "" {
		return address + " (deposed object " + deposed + ")"
	}
	return address
}

// Resources shows each instance as `terraform state show` does.
func Resources(resources []api.Resource) string {
	blocks := make([]string, len(resources))
	for i, r := range resources {
		heading, keyword := Address(r.Address, r.Deposed)+":", "resource"
		if r.Tainted {
			heading += " (tainted)"
		}
		if r.Mode == "data" {
			keyword = "data"
		}
		blocks[i] = fmt.Sprintf("# %s\n%s %q %q %s\n", heading, keyword, r.Type, lastStep(r.Address).Name, block(decode(r.Attributes), ""))
	}
	return strings.Join(blocks, "\n")
}

func lastStep(address string) graphstate.Step {
	steps, err := graphstate.ParseAddress(address)
	if err != nil {
		return graphstate.Step{Name: address}
	}
	return steps[len(steps)-1]
}

// Sort orders instances as the engine lists them: outer modules first, data sources before resources, [2] before [10].
func Sort(resources []api.Resource) {
	type sortKey struct {
		depth int
		text  string
	}
	keys := make(map[string]sortKey, len(resources))
	for _, r := range resources {
		steps, _ := graphstate.ParseAddress(r.Address)
		var k sortKey
		for len(steps) > 2 && steps[0].Name == "module" {
			k, steps = sortKey{k.depth + 1, k.text + sortable(steps[1])}, steps[2:]
		}
		k.text += r.Mode
		for _, step := range steps {
			k.text += sortable(step)
		}
		keys[r.Address] = k
	}
	slices.SortFunc(resources, func(a, b api.Resource) int {
		first, second := keys[a.Address], keys[b.Address]
		return cmp.Or(first.depth-second.depth, cmp.Compare(first.text, second.text), cmp.Compare(a.Address, b.Address), cmp.Compare(a.Deposed, b.Deposed))
	})
}

func sortable(step graphstate.Step) string {
	if strings.HasPrefix(step.Key, `["`) { // the engine compares a key's value, and not its escapes
		literal, _ := hclsyntax.ParseExpression([]byte(step.Key[1:len(step.Key)-1]), "", hcl.InitialPos) // ParseAddress wrote it
		value, _ := literal.Value(nil)
		return step.Name + "\x00[" + value.AsString() + "\x00"
	}
	return fmt.Sprintf("%s\x00%12s\x00", step.Name, step.Key)
}
