package graphstate

// PartSet is some parts of one node, indexed so that a question costs the same however many they are.
// It builds its index as it is asked, so only one goroutine may use it.
type PartSet struct {
	byShape map[shape]map[Part]bool
	// reduced holds the parts of the first shape, with only the keys that the second shape has too.
	reduced map[[2]shape]map[Part]bool
}

// shape has a byte for each step of a part: 1 if the step has a key.
type shape string

// NewPartSet indexes parts.
func NewPartSet(parts ...Part) PartSet {
	set := PartSet{byShape: map[shape]map[Part]bool{}, reduced: map[[2]shape]map[Part]bool{}}
	for _, part := range parts {
		form := part.shape()
		if set.byShape[form] == nil {
			set.byShape[form] = map[Part]bool{}
		}
		set.byShape[form][part] = true
	}
	return set
}

// Covers reports whether one of the parts covers other.
func (s PartSet) Covers(other Part) bool {
	for form, parts := range s.byShape {
		if parts[other.reduce(form)] {
			return true
		}
	}
	return false
}

// Overlaps reports whether one of the parts overlaps other.
func (s PartSet) Overlaps(other Part) bool {
	theirs := other.shape()
	for own, parts := range s.byShape {
		reduced, known := s.reduced[[2]shape{own, theirs}]
		if !known {
			reduced = make(map[Part]bool, len(parts))
			for part := range parts {
				reduced[part.reduce(theirs)] = true
			}
			s.reduced[[2]shape{own, theirs}] = reduced
		}
		if reduced[other.reduce(own)] {
			return true
		}
	}
	return false
}

func (p Part) shape() shape {
	var form []byte
	for p != "" {
		var step Step
		step, p = p.cut()
		form = append(form, byte(min(len(step.Key), 1)))
	}
	return shape(form)
}

// reduce drops the keys of the steps that have none in form.
func (p Part) reduce(form shape) Part {
	reduced := make([]byte, 0, len(p))
	for i := 0; p != ""; i++ {
		var step Step
		step, p = p.cut()
		reduced = append(reduced, step.Name...)
		if i < len(form) && form[i] == 1 {
			reduced = append(reduced, step.Key...)
		}
		if p != "" {
			reduced = append(reduced, '.')
		}
	}
	return Part(reduced)
}
