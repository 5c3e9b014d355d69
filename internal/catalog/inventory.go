package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"

	"stategraph/internal/access"
	"stategraph/internal/api"
	"stategraph/internal/cloudid"
	"stategraph/internal/mask"
)

// Filter chooses among resources. Whatever is set must match.
type Filter struct {
	Roots            []string
	At               string // a moment, for one root
	Address, Module  string
	Type, Provider   string
	ID               string
	Tags, Attributes []string // NAME or NAME=VALUE
	Brief            bool     // leaves the attributes out
}

// Resources lists instances, by root and address.
func (c *Catalog) Resources(ctx context.Context, f Filter, paging api.Paging) (page api.Page[api.Resource], err error) {
	type row struct {
		api.Resource
		Node, Start string
		Digest      []byte
	}
	var after row
	roots, rootsErr := c.Select(f.Roots)
	resumes, err := paging.After(&after.Root, &after.Node, &after.Start, &after.Digest)
	s := newStatement(roots, paging)
	if err := cmp.Or(rootsErr, err, f.apply(s), c.asOf(ctx, s, f.Roots, f.At)); err != nil {
		return page, err
	}
	const (
		columns = `address, deposed, mode, type, module, coalesce(provider, '') AS provider, coalesce(attributes->>'id', '') AS id, tainted,
			CASE WHEN NOT @brief THEN attributes END AS attributes, node, left(address, 300) AS start, digest`
		order = `node, left(address, 300), digest`
	)
	s.args["brief"], s.args["first"] = f.Brief, after.Root
	if resumes { // in a later root this starts from nothing, and in either it is a bound on the index
		s.where(`(`+order+`) > (CASE WHEN name = @first THEN ? ELSE '' END, ?, ?)`, after.Node, after.Start, after.Digest)
	}
	// A page takes at most its size from each root's index, and stops at the root that fills it.
	sql := `
		SELECT name AS root, found.* FROM (SELECT id, name FROM roots WHERE id = ANY (@roots) AND name >= @first ORDER BY name) AS roots,
		LATERAL (SELECT ` + columns + ` FROM objects WHERE root_id = roots.id AND kind = 'instance' AND` + s.String() + `ORDER BY ` + order + ` LIMIT @limit) AS found
		ORDER BY name, node, start, digest LIMIT @limit`
	if f.ID != "" {
		s.args["key"] = cloudid.Of(f.ID)
		sql = `
			SELECT name AS root, ` + columns + ` FROM (SELECT digest AS own FROM identifiers WHERE key = @key AND attribute IS NULL) AS ids,
			LATERAL (SELECT * FROM objects WHERE digest = own AND until IS NULL OFFSET 0) AS objects JOIN roots ON roots.id = root_id
			WHERE root_id = ANY (@roots) AND name >= @first AND` + s.String() + `ORDER BY name, ` + order + ` LIMIT @limit`
	}
	return list(ctx, c, sql, s, paging, func(r row) (api.Resource, []any) { return r.Resource, []any{r.Root, r.Node, r.Start, r.Digest} })
}

// asOf keeps the objects of one moment.
func (c *Catalog) asOf(ctx context.Context, s *statement, roots []string, moment string) error {
	if moment == "" {
		s.where(`until IS NULL`)
		return nil
	}
	root, err := c.one(roots)
	if err != nil {
		return err
	}
	version, err := Version(ctx, c.tx, root, moment)
	s.where(`since <= ? AND (until IS NULL OR until > ?)`, version, version)
	return err
}

func (f Filter) apply(s *statement) error {
	if f.ID != "" && f.At != "" {
		return api.Invalid("only current resources are found by their cloud id: filter on the attribute instead, as id=VALUE")
	}
	if f.Type != "" {
		s.where(`type LIKE ANY (?)`, access.Globs{f.Type}.Like())
	}
	if f.Provider != "" {
		s.where(`provider LIKE ANY (?)`, access.Globs{f.Provider, "*/" + f.Provider}.Like())
	}
	for _, tag := range f.Tags {
		if name, value, hasValue := strings.Cut(tag, "="); hasValue {
			s.where(`tags_of(attributes)->>?::text = ?`, name, value)
		} else {
			s.where(`tags_of(attributes)->?::text IS NOT NULL`, name)
		}
	}
	for _, attribute := range f.Attributes {
		name, value, hasValue := strings.Cut(attribute, "=")
		path, err := jsonPath(name)
		if err != nil {
			return err
		}
		s.where(`EXISTS (SELECT FROM jsonb_path_query(attributes, ?::text::jsonpath) AS found WHERE found #>> '{}' = ? OR NOT ? AND found <> 'null')`,
			path, value, hasValue)
	}
	if f.Module != "" {
		f.Module = "module." + strings.TrimPrefix(f.Module, "module.")
	}
	return cmp.Or(s.under(f.Address), s.under(f.Module))
}

const maxPathBytes = 1024

// jsonPath turns an attribute's path into one that looks through every list on its way.
func jsonPath(name string) (string, error) {
	bad := api.Invalid(`%.80q is not an attribute: write it like instance_type, ingress.from_port or tags["cost.centre"]`, name)
	if len(name) > maxPathBytes {
		return "", bad
	}
	steps, diags := hclsyntax.ParseTraversalAbs([]byte(name), "", hcl.InitialPos)
	if diags.HasErrors() {
		return "", bad
	}
	member := func(name string) string {
		quoted, _ := json.Marshal(mask.Storable(name)) // a string always encodes
		return "." + string(quoted)
	}
	path := "$"
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path += member(step.Name)
		case hcl.TraverseAttr:
			path += member(step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				path += member(step.Key.AsString())
			} else if index := new(int32); gocty.FromCtyValue(step.Key, index) == nil {
				path += fmt.Sprintf("[%d]", *index)
			} else {
				return "", bad
			}
		}
	}
	return path + "[*]", nil
}

// Outputs lists the outputs of some roots.
func (c *Catalog) Outputs(ctx context.Context, patterns []string, at string, paging api.Paging) (page api.Page[api.Output], err error) {
	var after api.Output
	roots, rootsErr := c.Select(patterns)
	_, err = paging.After(&after.Root, &after.Name)
	s := newStatement(roots, paging)
	if err := cmp.Or(rootsErr, err, c.asOf(ctx, s, patterns, at)); err != nil {
		return page, err
	}
	s.where(`(roots.name, node) > (?, ?)`, after.Root, "output."+after.Name)
	return list(ctx, c, `
		SELECT roots.name AS root, substr(node, length('output.') + 1) AS name, attributes->'value' AS value
		FROM objects JOIN roots ON roots.id = root_id WHERE root_id = ANY (@roots) AND kind = 'output' AND`+s.String()+`
		ORDER BY roots.name, node LIMIT @limit`, s, paging, func(o api.Output) (api.Output, []any) { return o, []any{o.Root, o.Name} })
}

// Roots lists the roots that have a state.
func (c *Catalog) Roots(ctx context.Context, patterns []string, paging api.Paging) (page api.Page[api.Root], err error) {
	var after string
	roots, rootsErr := c.Select(patterns)
	if _, err := paging.After(&after); cmp.Or(rootsErr, err) != nil {
		return page, cmp.Or(rootsErr, err)
	}
	s := newStatement(roots, paging)
	s.where(`name > ?`, after)
	return list(ctx, c, `
		SELECT name, roots.version, serial, created_at AS changed_at, trial, shared_with
		FROM roots JOIN versions ON root_id = id AND versions.version = roots.version WHERE id = ANY (@roots) AND roots.version > 0 AND`+s.String()+`
		ORDER BY name LIMIT @limit`, s, paging, func(r api.Root) (api.Root, []any) { return r, []any{r.Name} })
}
