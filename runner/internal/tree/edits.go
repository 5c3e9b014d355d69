package tree

import "path"

// WithEdits returns the tree as it would be if some of its plain files had other content. The disk stays
// as it is. The result lasts as long as t, and is not closed.
func (t *Tree) WithEdits(files map[string][]byte) *Tree {
	edited := *t
	edited.edited = files
	return &edited
}

// Edits returns what WithEdits was given.
func (t *Tree) Edits() map[string][]byte { return t.edited }

// HoldsEdit reports whether an edited file lies under dir.
func (t *Tree) HoldsEdit(dir string) bool {
	for name := range t.edited {
		if _, below := Below(dir, name); below {
			return true
		}
	}
	return false
}

// InCheckout reports whether name is part of the checkout itself, and not of a mounted folder.
func (t *Tree) InCheckout(name string) bool {
	m, _, err := t.locate(name)
	return err == nil && m.at == "."
}

func (f *Folder) isEdited(name string) bool {
	_, ok := f.tree.edited[path.Join(f.dir, name)]
	return ok
}
