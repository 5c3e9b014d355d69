package cloudid

import (
	"regexp"
	"slices"
	"strings"
)

// maxSteps bounds the ancestors of one path.
const maxSteps = 24

// Owner is an object that another is a part of, as a bucket is to its policy.
type Owner struct {
	ID string
	// Kind is the attribute that names it, without a suffix such as _id. It is empty for an ancestor in a path.
	Kind string
	// Loose marks a mere container, such as a zone. Only its deletion touches what is in it.
	Loose bool
}

// Called returns the key of objects that have a name which is not their id. No object holds such a key, nor that of
// [Under], so they make no edges.
func Called(name string) Key { return Of("\x01" + name) }

// Under returns the key of the parts of whatever has a name.
func Under(name string, loose bool) Key {
	if loose {
		return Of("\x03" + name)
	}
	return Of("\x02" + name)
}

// ForEvents returns what a managed resource needs, beside the identifiers of [In], to be found from a cloud event.
// A name has several spellings, and its key is there if any of them is usable.
func ForEvents(managedType string, attributes map[string]any, usable func(text string) bool) (found []Identifier) {
	add := func(key Key, text string) {
		if !slices.ContainsFunc(found, func(id Identifier) bool { return id.Key == key }) && usable(text) {
			found = append(found, Identifier{Key: key, Text: text})
		}
	}
	id, _ := attributes["id"].(string)
	names, owners := Kin(managedType, attributes)
	for _, text := range names {
		if name := PlaceOf(text).Name; name != canonical(id) {
			add(Called(name), text)
		}
	}
	for _, owner := range owners {
		add(Under(PlaceOf(owner.ID).Name, owner.Loose), owner.ID)
	}
	return found
}

var (
	ownAttributes = []string{"id", "arn", "self_link", "name", "identifier", "resource_manager_id", "resource_versionless_id"}
	neverOwners   = []string{"account", "catalog", "db", "event_bus", "location", "owner", "region"}
	idSuffixes    = []string{"_id", "_name", "_arn", "_url", "_identifier"}

	// These are the exceptions to what Kin tells from shapes.
	otherNames = map[string]string{"google_project": "number", "google_service_account": "unique_id", "aws_ecs_task_definition": "family"}
	ownedBy    = map[string][]string{
		"aws_autoscaling_attachment":             {"autoscaling_group_name"},
		"aws_cloudwatch_log_metric_filter":       {"log_group_name"},
		"aws_cloudwatch_log_subscription_filter": {"log_group_name"},
		"aws_ec2_tag":                            {"resource_id"},
		"aws_iam_access_key":                     {"user"},
		"aws_iam_policy_attachment":              {"roles", "users", "groups"},
		"aws_kms_grant":                          {"key_id"},
		"aws_lambda_permission":                  {"function_name"},
		"aws_lb_listener":                        {"load_balancer_arn"},
		"aws_alb_listener":                       {"load_balancer_arn"},
		"aws_route":                              {"route_table_id"},
		"aws_sns_topic_policy":                   {"arn"},
		"google_sql_user":                        {"instance"},
	}
)

// Kin returns the identifiers that a managed resource goes by, and its owners. An attribute names an owner if the
// resource's type has it in its name, as aws_s3_bucket_policy has bucket, or if the id is made from it.
func Kin(managedType string, attributes map[string]any) (names []string, owners []Owner) {
	provider, _, _ := strings.Cut(managedType, "_")
	if !slices.Contains([]string{"aws", "awscc", "azurerm", "azapi", "google"}, provider) {
		return nil, nil
	}
	text := func(attribute string) string {
		value, _ := attributes[attribute].(string)
		return value
	}
	id := text("id")
	if managedType == "aws_route53_record" {
		return []string{Record(text("zone_id"), text("fqdn"), text("type"), text("set_identifier"))}, []Owner{{text("zone_id"), "zone", true}}
	}
	// An endpoint is no part of its network, nor a file of its bucket.
	standsAlone := strings.HasSuffix(managedType, "_object") || IsEC2(id) && !strings.HasPrefix(id, "sgr-") && !strings.Contains(id, "assoc-") &&
		(strings.HasPrefix(managedType, "aws_ec2_") || strings.HasPrefix(managedType, "aws_vpc_"))
	for attribute, value := range attributes {
		value, _ := value.(string)
		if !isName(value) || strings.ContainsAny(value, "\n\"") || strings.HasPrefix(provider, "az") && !isAzure(value) {
			continue
		}
		kind, suffixed := attribute, false
		for _, suffix := range idSuffixes {
			if rest, found := strings.CutSuffix(attribute, suffix); found {
				kind, suffixed = rest, true
			}
		}
		if kind == "bucket" {
			value = strings.TrimPrefix(value, "b/") // as Google's IAM resources spell it
		}
		mayName := suffixed || slices.Contains(kindAttributes, kind) || kind == "rule" || kind == "repository"
		switch {
		case slices.Contains(ownAttributes, attribute), otherNames[managedType] == attribute, strings.HasSuffix(managedType, "_"+kind):
			names = append(names, value)
		case standsAlone, value == id && text("arn") != "", slices.Contains(neverOwners, kind):
		case strings.Contains(managedType, "_"+kind+"_"),
			provider == "aws" && mayName && len(value) > 2 && strings.Contains(id, value) && !strings.HasPrefix(id, "arn:"):
			owners = append(owners, Owner{ID: value, Kind: kind})
		}
	}
	for _, attribute := range ownedBy[managedType] {
		values, _ := attributes[attribute].([]any)
		for _, value := range append(slices.Clip(values), attributes[attribute]) {
			if value, _ := value.(string); isName(value) {
				owners = append(owners, Owner{ID: value, Kind: attribute})
			}
		}
	}
	if isAzure(id) && strings.Contains(id, "|") { // an association of two
		for half := range strings.SplitSeq(id, "|") {
			owners = append(owners, Owner{ID: half})
		}
		return nil, owners
	}
	for _, name := range names {
		owners = append(owners, Ancestors(name)...)
	}
	return names, owners
}

var anyEC2ID = regexp.MustCompile(`^[a-z-]+-([0-9a-f]{8}|[0-9a-f]{17})$`)

// IsEC2 reports whether an id has the shape of those that EC2 gives out.
func IsEC2(id string) bool { return anyEC2ID.MatchString(id) }

// Ancestors returns what an Azure or a Google path leads through, below the subscription or the project.
func Ancestors(id string) (found []Owner) {
	id = canonical(id)
	azure := isAzure(id)
	if !azure && !strings.HasPrefix(id, "projects/") {
		return nil
	}
	steps := strings.Split(strings.Replace(strings.TrimPrefix(id, "/"), "/global/", "/global\x00", 1), "/")
	for end := 4; end+2 <= len(steps) && end <= maxSteps; end += 2 {
		ancestor := strings.ReplaceAll(strings.Join(steps[:end], "/"), "\x00", "/")
		if azure {
			ancestor = "/" + ancestor
		}
		switch strings.ToLower(steps[end-2]) {
		case "providers", "locations", "regions", "zones":
		case "resourcegroups", "dnszones", "privatednszones", "managedzones":
			found = append(found, Owner{ID: ancestor, Loose: true})
		default:
			found = append(found, Owner{ID: ancestor})
		}
	}
	return found
}
