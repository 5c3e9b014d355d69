package store

import (
	"bytes"
	"encoding/json"
)

// unknownFields carries a header's unknown fields to and from a bytea column. None is NULL.
type unknownFields map[string]json.RawMessage

// BytesValue implements pgtype.BytesValuer.
func (f unknownFields) BytesValue() ([]byte, error) {
	if len(f) == 0 {
		return nil, nil
	}
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false) // it would rewrite the engine's bytes
	err := encoder.Encode(f)
	return object.Bytes(), err
}

// ScanBytes implements pgtype.BytesScanner.
func (f *unknownFields) ScanBytes(object []byte) error {
	if *f = nil; object == nil {
		return nil
	}
	return json.Unmarshal(object, f)
}
