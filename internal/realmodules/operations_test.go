//go:build realmodules

package realmodules

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

// operation changes the module in dir. It names a block by its type and labels, as in "module.vpc", and
// fails if its target is not there.
type operation func(dir string) error

// in moves an operation to another folder.
func in(folder string, operate operation) operation {
	return func(dir string) error { return operate(filepath.Join(dir, folder)) }
}

func set(block, attribute, expression string) operation {
	return onBlock(block, func(_ *hclwrite.Body, b *hclwrite.Block) bool {
		b.Body().SetAttributeRaw(attribute, verbatim(expression))
		return true
	})
}

// wrap sets an attribute to an expression in which OLD stands for the one that it has.
func wrap(block, attribute, expression string) operation {
	return onBlock(block, func(_ *hclwrite.Body, b *hclwrite.Block) bool {
		old := b.Body().GetAttribute(attribute)
		if old != nil {
			b.Body().SetAttributeRaw(attribute, verbatim(strings.ReplaceAll(expression, "OLD", string(old.Expr().BuildTokens(nil).Bytes()))))
		}
		return old != nil
	})
}

func unset(block, attribute string) operation {
	return onBlock(block, func(_ *hclwrite.Body, b *hclwrite.Block) bool { return b.Body().RemoveAttribute(attribute) != nil })
}

// nest adds text to the end of a block.
func nest(block, text string) operation {
	return onBlock(block, func(_ *hclwrite.Body, b *hclwrite.Block) bool {
		b.Body().AppendUnstructuredTokens(verbatim(text + "\n"))
		return true
	})
}

func remove(block string) operation { return onBlock(block, (*hclwrite.Body).RemoveBlock) }

// appendTo adds text to a file, which may be new.
func appendTo(file, text string) operation {
	return func(dir string) error {
		name := filepath.Join(dir, file)
		content, err := os.ReadFile(name)
		if err != nil && !os.IsNotExist(err) {
			return err
		}
		return os.WriteFile(name, fmt.Appendf(content, "\n%s\n", text), 0o644)
	}
}

// rename gives a module call or a resource a new name, follows it in each reference, and adds a moved block.
func rename(block, name string) []operation {
	from := strings.Split(strings.TrimPrefix(block, "resource."), ".")
	to := []string{from[0], name}
	return []operation{
		onBlock(block, func(_ *hclwrite.Body, b *hclwrite.Block) bool {
			labels := b.Labels()
			b.SetLabels(append(labels[:len(labels)-1], name))
			return true
		}),
		func(dir string) error {
			_, err := rewrite(dir, func(body *hclwrite.Body) bool {
				renameReferences(body, from, to)
				return true
			})
			return err
		},
		appendTo("moved.tf", fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", strings.Join(from, "."), strings.Join(to, "."))),
	}
}

func renameReferences(body *hclwrite.Body, from, to []string) {
	for _, attribute := range body.Attributes() {
		attribute.Expr().RenameVariablePrefix(from, to)
	}
	for _, block := range body.Blocks() {
		renameReferences(block.Body(), from, to)
	}
}

func onBlock(address string, change func(file *hclwrite.Body, block *hclwrite.Block) bool) operation {
	return func(dir string) error {
		changed, err := rewrite(dir, func(file *hclwrite.Body) bool {
			for _, block := range file.Blocks() {
				if strings.Join(append([]string{block.Type()}, block.Labels()...), ".") == address && change(file, block) {
					return true
				}
			}
			return false
		})
		if err == nil && !changed {
			return fmt.Errorf("%s has no block %s that the operation fits", dir, address)
		}
		return err
	}
}

// rewrite saves each configuration file in dir for which change returns true.
func rewrite(dir string, change func(*hclwrite.Body) bool) (changed bool, err error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.tf"))
	if err != nil {
		return false, err
	}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return false, err
		}
		file, problems := hclwrite.ParseConfig(content, name, hcl.InitialPos)
		if problems.HasErrors() {
			return false, problems
		}
		if change(file.Body()) {
			changed = true
			if err := os.WriteFile(name, hclwrite.Format(file.Bytes()), 0o644); err != nil {
				return false, err
			}
		}
	}
	return changed, nil
}

func verbatim(text string) hclwrite.Tokens {
	return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(text)}}
}
