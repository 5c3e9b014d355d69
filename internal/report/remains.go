package report

import (
	"fmt"
	"strings"
)

// Remains is what is known of the changes of an interrupted apply.
type Remains struct {
	Recorded []Remnant `json:"recorded,omitempty"`
	// Unrecorded would make objects that nothing but a person can find. Unsure would change or delete known ones.
	Unrecorded []Remnant `json:"unrecorded,omitempty"`
	Unsure     []Remnant `json:"unsure,omitempty"`
	// Complete says that the engine has ended by itself after all, and that its last state is committed.
	Complete bool `json:"complete,omitempty"`
	// Rejected says that there is a file of the engine's that could not be committed.
	Rejected bool `json:"rejected,omitempty"`
}

// Remnant is one instance, and what has or may have become of it.
type Remnant struct {
	Address string `json:"address"`
	Fate    string `json:"fate"`
	// Occupied says that the state has an older object at the address. The engine then ignores an import block, and makes another.
	Occupied bool `json:"occupied,omitempty"`
}

func (r Remnant) line() string {
	line := Code(r.Address) + ": " + r.Fate
	if r.Occupied {
		line += ". The state has the old one, so a new one cannot be imported"
	}
	return line
}

// remains gives most of the room to what a person must look for.
func (r Run) remains(room int) string {
	if r.Status != Interrupted {
		return ""
	}
	listed := func(title string, remnants []Remnant, room int) string {
		if len(remnants) == 0 {
			return "**" + title + ":** nothing."
		}
		return "**" + title + ":**\n" + list(len(remnants), room, func(i int) string { return remnants[i].line() }, nil)
	}
	parts := []string{listed("Recorded in the state", r.Remains.Recorded, room/5), listed("May exist unrecorded", r.Remains.Unrecorded, room/2)}
	if len(r.Remains.Unsure) > 0 {
		parts = append(parts, listed("May have been done, which the next plan finds by itself", r.Remains.Unsure, room/5))
	}
	if r.Remains.Rejected {
		parts = append(parts, "The engine's own last state of these resources could not be committed. To read it, run "+
			Code(fmt.Sprintf("stategraph state export %s --run %d", ShellWord(r.Root.String()), r.ID))+".")
	}
	return strings.Join(parts, "\n\n")
}
