package graphstate

import (
	"encoding/json"
	"fmt"
	"slices"
)

// sharedFields are those that a resource's instances share, in the engines' order.
var sharedFields = []string{"module", "mode", "type", "name", "each", "provider"}

// resourceList is a state file's resources, as far as the first that is damaged. The damage waits
// until the file is known to be a state of the right version.
type resourceList struct {
	objects []Object
	err     error

	listed map[string]bool
	fields decoder
}

// listedResource is one item of that list.
type listedResource struct {
	members      []member // all but the instances
	instances    []listedInstance
	hasInstances bool
}

type member struct{ name, value []byte }

type listedInstance struct {
	instanceFields
	body      []byte
	malformed bool
}

func readResources(file *decoder) resourceList {
	list := resourceList{listed: map[string]bool{}}
	var resource listedResource
	file.items(func() {
		if resource.read(file); list.err == nil && !file.failed {
			list.err = list.add(resource)
		}
	})
	return list
}

// read overwrites r with the next item.
func (r *listedResource) read(file *decoder) {
	*r = listedResource{members: r.members[:0], instances: r.instances[:0]}
	if file.peek() != '{' {
		file.skip()
		return
	}
	file.members(func(name []byte) {
		if unquote(name) != "instances" {
			r.members = append(r.members, member{name, file.value()})
			return
		}
		if r.instances = r.instances[:0]; file.peek() != '[' {
			r.hasInstances = string(file.value()) == "null"
			return
		}
		r.hasInstances = true
		file.items(func() {
			mark := file.mark()
			fields, err := file.instance()
			r.instances = append(r.instances, listedInstance{fields, file.textSince(mark), err != nil})
		})
	})
}

func (r listedResource) fields() map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	for _, member := range r.members {
		fields[unquote(member.name)] = member.value
	}
	return fields
}

// shared returns the members in one order and spelling, which an engine's own file has already.
func (r listedResource) shared() json.RawMessage {
	size, expected := len("{}"), sharedFields
	for _, member := range r.members {
		i := slices.IndexFunc(expected, func(name string) bool { return name == string(member.name[1:len(member.name)-1]) })
		if i < 0 {
			return encodeObject(r.fields(), sharedFields...)
		}
		size, expected = size+len(member.name)+len(member.value)+len(":,"), expected[i+1:]
	}
	shared := append(make([]byte, 0, size), '{')
	for i, member := range r.members {
		if i > 0 {
			shared = append(shared, ',')
		}
		shared = append(append(append(shared, member.name...), ':'), member.value...)
	}
	return slices.Clip(append(shared, '}'))
}

func (l *resourceList) add(r listedResource) error {
	if !r.hasInstances {
		return fmt.Errorf("resource %s has no list of instances", r.fields()["name"])
	}
	shared := r.shared()
	resource, err := l.fields.resourceOf(shared)
	if err != nil {
		return err
	}
	address, node, err := resource.address()
	if err != nil {
		return err
	}
	if l.listed[address] {
		return fmt.Errorf("%s is listed twice", address)
	}
	l.listed[address] = true
	if len(l.objects)+len(r.instances) > cap(l.objects) {
		l.objects = slices.Grow(l.objects, len(l.objects)+len(r.instances)) // append grows a long list by only a quarter
	}
	for _, instance := range r.instances {
		if instance.malformed {
			return fmt.Errorf("an instance of %s is malformed", address)
		}
		key, err := instance.key()
		if err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		l.objects = append(l.objects, Object{ObjectID{Instance, address + key, instance.Deposed}, node, shared, instance.body})
	}
	return nil
}
