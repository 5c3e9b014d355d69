package store

import (
	"bytes"
	"encoding/json"
)

// encodeUnknown returns a header's unknown fields as a JSON object, or nil if there are none.
func encodeUnknown(fields map[string]json.RawMessage) ([]byte, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false) // it would rewrite the engine's bytes
	err := encoder.Encode(fields)
	return object.Bytes(), err
}

func (s *Store) openUnknown(sealed []byte) (fields map[string]json.RawMessage, err error) {
	object, err := s.keys.open(sealed)
	if object != nil {
		err = json.Unmarshal(object, &fields)
	}
	return fields, err
}
