package main

import (
	"fmt"
	"maps"
	"slices"
)

const (
	groupSize     = 5
	blocksPerFile = 250
)

func locals(environment string) files {
	return files{"locals.tf": fmt.Sprintf("locals {\n  environment = %q\n}\n", environment)}
}

func tags(team string) object {
	return object{"team": team, "environment": reference{"local.environment", "production"}}
}

func teamOf(n int) string { return fmt.Sprint("team-", n%40) }

// service returns a network, a database and a queue on it, an app that uses both, and the app's DNS record.
func service(n int, image string) []block {
	part := func(kind string, input object, dependencies ...block) block {
		input["name"], input["tags"] = fmt.Sprint(kind, "-", n), tags(teamOf(n))
		return block{name: fmt.Sprintf("%s_%05d", kind, n), input: input, dependencies: addresses(dependencies...)}
	}
	network := part("network", object{"cidr": fmt.Sprintf("10.%d.%d.0/24", n/256, n%256)})
	database := part("database", object{"network": network.id(), "gigabytes": 20 + n%80}, network)
	queue := part("queue", object{"network": network.id(), "retention": 3600}, network)
	databaseName := reference{database.address() + ".output.name", fmt.Sprint("database-", n)}
	app := part("app", object{"image": image, "database": databaseName, "queue": queue.id()}, network, database, queue)
	return []block{network, database, queue, app, part("dns", object{"target": app.id(), "ttl": 300}, network, database, queue, app)}
}

func serviceBlocks(size int) (blocks []block) {
	for n := range size / groupSize {
		blocks = append(blocks, service(n, "app:1.0.0")...)
	}
	return blocks
}

func fileOf(position, perFile int) string { return fmt.Sprintf("part_%03d.tf", position/perFile) }

// layOut puts the blocks into files, beside the locals.
func layOut(blocks []block, perFile int) files {
	root := locals("production")
	for first := 0; first < len(blocks); first += perFile {
		root[fileOf(first, perFile)] = code(blocks[first:min(first+perFile, len(blocks))]...)
	}
	return root
}

// services is a root of small groups. An edit gives one app a new image, and a comment.
func (b *bench) services(size, perFile int) workload {
	blocks := serviceBlocks(size)
	return workload{
		name: count(size) + " built-in resources", files: layOut(blocks, perFile), state: b.format.stateOf(blocks),
		edit: func(n int) change {
			group, image := spread(n, size/groupSize), fmt.Sprintf("app:2.%d.0", n)
			edited, first := service(group, image), group*groupSize/perFile*perFile
			file := slices.Clone(blocks[first:min(first+perFile, size)])
			copy(file[group*groupSize-first:], edited)
			file[group*groupSize-first+3].extra = "  # A new line moves the rest of the file.\n"
			return change{
				files: files{fileOf(first, perFile): code(file...)}, addresses: addresses(edited[3]), shows: image,
				slice: layOut(edited[:4], perFile), reads: addresses(edited[:3]...),
			}
		},
	}
}

// renameEnvironment edits the local that every resource of a root of services reads.
func renameEnvironment(size int) change {
	return change{files: locals("live"), addresses: addresses(serviceBlocks(size)...), shows: "live"}
}

func hubOf(team string) block {
	return block{name: "hub", input: object{"cidr": "10.0.0.0/8", "tags": tags(team)}}
}

// hubRoot is a hub whose id every other block reads. An edit changes a tag of the hub.
func (b *bench) hubRoot(dependents int) workload {
	hub, blocks := hubOf("network"), make([]block, dependents)
	for n := range blocks {
		input := object{"name": fmt.Sprint("spoke-", n), "hub": hub.id(), "tags": tags(teamOf(n))}
		blocks[n] = block{name: fmt.Sprintf("spoke_%05d", n), input: input, dependencies: addresses(hub)}
	}
	root := layOut(blocks, blocksPerFile)
	root["hub.tf"] = code(hub)
	return workload{
		name: "hub with " + count(dependents) + " dependents", files: root, state: b.format.stateOf(append(blocks, hub)),
		edit: func(n int) change {
			team := fmt.Sprint("platform-", n)
			return change{files: files{"hub.tf": code(hubOf(team))}, addresses: addresses(hub), shows: team}
		},
	}
}

const queuesVariable = `variable "queues" {
  type = map(object({ retention = number, team = string }))
}

`

// keyedRoot is one for_each over a map in terraform.tfvars. An edit changes one entry.
func (b *bench) keyedRoot(size int) workload {
	hub := hubOf("network")
	input := func(name, retention, team any) object {
		return object{"name": name, "retention": retention, "team": team, "hub": hub.id()}
	}
	queue := block{
		name: "queue", extra: "  for_each = var.queues\n", dependencies: addresses(hub), instances: map[string]object{},
		input: input(reference{code: "each.key"}, reference{code: "each.value.retention"}, reference{code: "each.value.team"}),
	}
	keyOf := func(n int) string { return fmt.Sprintf("queue_%04d", n) }
	entries := object{}
	for n := range size {
		entries[keyOf(n)] = object{"retention": 3600, "team": teamOf(n)}
		queue.instances[keyOf(n)] = input(keyOf(n), 3600, teamOf(n))
	}
	tfvars := func(entries object) files {
		return files{"terraform.tfvars": "queues = " + expression(entries, "") + "\n"}
	}
	root := locals("production")
	root["main.tf"] = queuesVariable + code(hub, queue)
	maps.Copy(root, tfvars(entries))
	return workload{
		name: count(size) + " keys", files: root, state: b.format.stateOf([]block{hub, queue}),
		edit: func(n int) change {
			key, team, edited := keyOf(spread(n, size)), fmt.Sprint("platform-", n), maps.Clone(entries)
			edited[key] = object{"retention": 3600, "team": team}
			return change{files: tfvars(edited), addresses: []string{fmt.Sprintf("%s[%q]", queue.address(), key)}, shows: team}
		},
	}
}
