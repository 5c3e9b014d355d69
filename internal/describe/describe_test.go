package describe_test

import (
	"encoding/json"
	"testing"
	"time"

	"stategraph/internal/api"
	"stategraph/internal/describe"
	"stategraph/internal/rig"
)

type raw = json.RawMessage

func TestResources(t *testing.T) {
	rig.Golden(t, "resources.txt", describe.Resources([]api.Resource{
		{Address: `module.app["a.b"].aws_instance.web[0]`, Mode: "managed", Type: "aws_instance", Tainted: true, Attributes: raw(`{
			"id": "i-1", "unset": null, "big": 12345678901234567890123, "public": false, "password": "(sensitive value)", "script": "a && b\n",
			"none": [], "empty": {}, "tags": {"cost centre": "é", "é": "<x>"}, "disks": [{"size": 8, "paths": ["/", null]}]}`)},
		{Address: "aws_instance.old", Deposed: "00000001", Mode: "managed", Type: "aws_instance", Attributes: raw(`{"id": "i-0"}`)},
		{Address: "data.aws_region.here", Mode: "data", Type: "aws_region", Attributes: raw(`{}`)},
	}))
}

var differences = []api.Difference{
	{Address: "t.new", Type: "t", Action: "create", Before: raw(`null`), After: raw(`{"id": "n"}`)},
	{Address: "t.old", Deposed: "00000001", Type: "t", Action: "delete", Before: raw(`{"size": 1}`)},
	{Address: "output.url", Action: "create", After: raw(`{"value": ["a"]}`)},
	{Address: "output.key", Action: "update", Changed: []string{"value"}, Before: raw(`{"value": "(sensitive value)"}`), After: raw(`{"value": "(sensitive value)"}`)},
	{
		Address: "t.web[0]", Type: "t", Action: "replace", Changed: []string{"(tainted)", "disks", "id", "ports", "tags"},
		Before: raw(`{"id": "a", "same": 1, "ports": [80], "disks": [{"size": 1}, {"size": 2}], "tags": {"gone": "x", "kept": "y"}}`),
		After:  raw(`{"id": "b", "same": 1, "ports": [80, 443], "disks": [{"size": 1}, {"size": 3}], "tags": {"kept": "y", "cost centre": "z"}}`),
	},
}

func TestDifferences(t *testing.T) {
	rig.Golden(t, "differences.txt", describe.Differences(differences))
}

func TestChanges(t *testing.T) {
	at := time.Date(2026, 3, 1, 15, 0, 0, 0, time.FixedZone("", 3600))
	merged := api.Version{Root: "acme/app", Version: 2, At: at, Source: "run", Commit: "0123456789abcdef", Pull: new(int64(7)), Actor: "ada", Run: new(int64(31))}
	imported := api.Version{Root: "acme/net", Version: 2, At: at, Source: "import", Actor: "token:ci"}
	rig.Golden(t, "changes.txt", describe.Changes([]api.Change{
		{Version: merged, Author: "grace", Difference: differences[0]},
		{Version: merged, Author: "grace", Difference: differences[4]},
		{Version: imported, Difference: differences[1]},
	}))
}
