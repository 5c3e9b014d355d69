package graphstate

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// checkResult is the outcome of one block's conditions. The engines list its entries in no fixed order.
type checkResult struct {
	fields  map[string]json.RawMessage // all but the entries
	entries []checkEntry
}

// checkEntry is the outcome for one instance.
type checkEntry struct {
	Address string `json:"object_addr"`
	Status  string `json:"status"`
	body    []byte
}

// readCheck passes over what is malformed: an entry with no address is in no part.
func readCheck(body []byte) checkResult {
	var (
		check  checkResult
		bodies []json.RawMessage
	)
	_ = json.Unmarshal(body, &check.fields)
	if json.Unmarshal(check.fields["objects"], &bodies) == nil {
		delete(check.fields, "objects")
	}
	for _, body := range bodies {
		entry := checkEntry{body: body}
		_ = json.Unmarshal(body, &entry)
		if address, err := ParseAddress(entry.Address); err == nil {
			entry.Address = address.String()
		}
		check.entries = append(check.entries, entry)
	}
	return check
}

// sameCheck reports whether two check results differ in the order of their entries at most.
func sameCheck(a, b []byte) bool {
	if len(a) != len(b) || bytes.Equal(a, b) {
		return len(a) == len(b)
	}
	first, second := readCheck(a), readCheck(b)
	return first.fields != nil && sameEntries(first.entries, second.entries) &&
		maps.EqualFunc(first.fields, second.fields, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) })
}

func sameEntries(a, b []checkEntry) bool {
	return slices.EqualFunc(sortedBodies(a), sortedBodies(b), bytes.Equal)
}

func sortedBodies(entries []checkEntry) [][]byte {
	bodies := make([][]byte, len(entries))
	for i, entry := range entries {
		bodies[i] = entry.body
	}
	slices.SortFunc(bodies, bytes.Compare)
	return bodies
}

// mergeCheck takes the entries within parts from offered, and the others from stored. Nil stands for no
// check result, on either side and as the answer.
func mergeCheck(stored, offered []byte, parts PartSet) []byte {
	before, after := readCheck(stored), readCheck(offered)
	within := func(entry checkEntry) bool { return parts.Covers(Part(entry.Address)) }
	entries := slices.DeleteFunc(slices.Clone(before.entries), within)
	for _, entry := range after.entries {
		if within(entry) {
			entries = append(entries, entry)
		}
	}
	switch {
	case stored != nil && sameEntries(entries, before.entries):
		return stored
	case sameEntries(entries, after.entries):
		return offered // only it can say whether no entries mean no instances, or that they are not known
	}
	fields := map[string]json.RawMessage{}
	maps.Copy(fields, before.fields)
	maps.Copy(fields, after.fields)
	fields["status"], fields["objects"] = encodeString(aggregate(entries)), json.RawMessage("null")
	if len(entries) > 0 {
		fields["objects"] = encodeList(sortedBodies(entries))
	}
	return encodeObject(fields, "object_kind", "config_addr", "status", "objects")
}

// aggregate returns the gravest status, as the engines do.
func aggregate(entries []checkEntry) string {
	for _, status := range []string{"error", "fail"} {
		if slices.ContainsFunc(entries, func(entry checkEntry) bool { return entry.Status == status }) {
			return status
		}
	}
	if all(entries, func(entry checkEntry) bool { return entry.Status == "pass" }) {
		return "pass"
	}
	return "unknown"
}
