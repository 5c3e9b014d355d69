package graphstate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type resourceFields struct {
	Module   string `json:"module"`
	Mode     string `json:"mode"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	Provider string `json:"provider"`
}

type instanceFields struct {
	IndexKey            json.RawMessage `json:"index_key"`
	Deposed             string          `json:"deposed"`
	Provider            string          `json:"provider"`
	Dependencies        []Node          `json:"dependencies"`
	CreateBeforeDestroy bool            `json:"create_before_destroy"`
}

var errNotAnObject = errors.New("it is not a JSON object")

// decoder fills those structs as encoding/json would, which is what the engines read a state with.
type decoder struct {
	scanner
	texts map[string]string // one copy of each provider, module and dependency
}

// resourceOf decodes an Object's Resource.
func (d *decoder) resourceOf(shared []byte) (resource resourceFields, err error) {
	d.reset(shared)
	d.members(func(name []byte) {
		switch value := d.value(); string(folded(name)) {
		case "module":
			err = cmp.Or(err, d.commonText(value, &resource.Module))
		case "mode":
			err = cmp.Or(err, d.commonText(value, &resource.Mode))
		case "type":
			err = cmp.Or(err, d.commonText(value, &resource.Type))
		case "name":
			err = cmp.Or(err, decodeText(value, &resource.Name))
		case "provider":
			err = cmp.Or(err, d.commonText(value, &resource.Provider))
		}
	})
	if !d.ended() {
		err = errNotAnObject
	}
	return resource, err
}

// instanceOf decodes an Object's Body. The key is good until the decoder's next use.
func (d *decoder) instanceOf(body []byte) (instanceFields, error) {
	d.reset(body)
	instance, err := d.instance()
	if !d.ended() {
		err = errNotAnObject
	}
	return instance, err
}

// instance decodes the next value.
func (d *decoder) instance() (instance instanceFields, err error) {
	if d.peek() != '{' {
		d.skip()
		return instance, errNotAnObject
	}
	d.members(func(name []byte) {
		switch string(folded(name)) {
		case "index_key":
			instance.IndexKey = d.value()
		case "deposed":
			err = cmp.Or(err, decodeText(d.value(), &instance.Deposed))
		case "provider":
			err = cmp.Or(err, d.commonText(d.value(), &instance.Provider))
		case "dependencies":
			err = cmp.Or(err, d.nodes(&instance.Dependencies))
		case "create_before_destroy":
			flag := instance.CreateBeforeDestroy
			err = cmp.Or(err, json.Unmarshal(d.value(), &flag))
			instance.CreateBeforeDestroy = flag
		default:
			d.skip()
		}
	})
	return instance, err
}

func (d *decoder) nodes(list *[]Node) (err error) {
	if *list = nil; d.peek() != '[' {
		return json.Unmarshal(d.value(), new([]Node))
	}
	d.items(func() {
		var text string
		err = cmp.Or(err, d.commonText(d.value(), &text))
		*list = append(*list, Node(text))
	})
	return err
}

func (d *decoder) commonText(value []byte, text *string) error {
	if known, ok := d.texts[string(value)]; ok {
		*text = known
		return nil
	}
	err := decodeText(value, text)
	if err == nil && value[0] == '"' {
		if d.texts == nil {
			d.texts = map[string]string{}
		}
		d.texts[string(value)] = *text
	}
	return err
}

// decodeText leaves text alone if the value is null.
func decodeText(value []byte, text *string) error {
	if len(value) >= 2 && value[0] == '"' && bytes.IndexByte(value, '\\') < 0 && utf8.Valid(value) {
		*text = string(value[1 : len(value)-1])
		return nil
	}
	decoded := *text // so that the usual case need not put text on the heap
	err := json.Unmarshal(value, &decoded)
	*text = decoded
	return err
}

func unquote(name []byte) (text string) {
	_ = decodeText(name, &text) // the scanner has checked it
	return text
}

// folded unquotes a member's name, and folds its case as encoding/json does to match a struct's field.
func folded(name []byte) []byte {
	inner := name[1 : len(name)-1]
	for _, c := range inner {
		if c != '_' && (c < 'a' || c > 'z') {
			return []byte(strings.Map(foldLetter, unquote(name)))
		}
	}
	return inner
}

func foldLetter(letter rune) rune {
	for other := unicode.SimpleFold(letter); other != letter; other = unicode.SimpleFold(other) {
		if other >= 'a' && other <= 'z' {
			return other
		}
	}
	return letter
}

func (r resourceFields) address() (string, Node, error) {
	name := r.Type + "." + r.Name
	switch {
	case r.Type == "" || r.Name == "" || strings.Count(name, ".") != 1:
		return "", "", fmt.Errorf("%q is not a resource's type and name", name)
	case r.Mode == "data":
		name = "data." + name
	case r.Mode != "managed":
		return "", "", fmt.Errorf("%s has the unknown mode %q", name, r.Mode)
	}
	if r.Module == "" {
		return name, Node(name), nil
	}
	module, err := ParseAddress(r.Module)
	if err != nil {
		return "", "", err
	}
	return module.String() + "." + name, module.Node() + Node("."+name), nil
}

func (i instanceFields) key() (string, error) {
	if i.IndexKey == nil || string(i.IndexKey) == "null" {
		return "", nil
	}
	if i.IndexKey[0] == '"' {
		return StringKey(unquote(i.IndexKey)), nil
	}
	if _, err := strconv.ParseUint(string(i.IndexKey), 10, 32); err != nil {
		return "", fmt.Errorf("%.40s is not an instance key", i.IndexKey)
	}
	return "[" + string(i.IndexKey) + "]", nil
}
