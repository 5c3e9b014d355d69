//go:build realmodules

package realmodules

// The edits were chosen before any was sliced. One that slices badly stays in the list.
var examples = []example{
	{
		repository: vpc, dir: "complete",
		edits: []edit{
			planned("tag the public subnets", set("module.vpc", "public_subnet_tags", `{ Tier = "edge" }`)),
			applied("add an intra subnet", wrap("module.vpc", "intra_subnets", `concat(OLD, ["10.0.40.0/24"])`)),
			planned("remove a Redshift subnet", wrap("module.vpc", "redshift_subnets", `slice(OLD, 0, 2)`)),
			planned("change the VPC's CIDR", wrap("locals", "vpc_cidr", `"10.64.0.0/16"`)),
			planned("one NAT gateway for each zone", set("module.vpc", "single_nat_gateway", "false")),
			applied("turn on the database subnet group", set("module.vpc", "create_database_subnet_group", "true")),
			planned("add a tag to the common tags", wrap("locals", "tags", `merge(OLD, { CostCentre = "4711" })`)),
			planned("delete the endpoints module call", remove("module.vpc_endpoints"), remove("output.vpc_endpoints"),
				remove("output.vpc_endpoints_security_group_arn"), remove("output.vpc_endpoints_security_group_id")),
			applied("rename a security group, with moved", rename("resource.aws_security_group.rds", "database")...),
			planned("module source: tag the gateway", in("../..", wrap("resource.aws_internet_gateway.this", "tags", `merge(OLD, { Role = "egress" })`))),
		},
	},
	{
		repository: securityGroup, dir: "complete", calls: []repository{vpc},
		adaptations: []operation{set("module.vpc", "source", `"../../../terraform-aws-vpc"`), unset("module.vpc", "version")},
		edits: []edit{
			applied("add a named rule", wrap("module.main_sg", "ingress_rules", `concat(OLD, ["redis-tcp"])`)),
			planned("remove the first CIDR rule", wrap("module.complete_sg", "ingress_with_cidr_blocks", `slice(OLD, 1, 3)`)),
			planned("change a rule's CIDR", set("module.fixed_name_sg", "ingress_cidr_blocks", `["172.20.0.0/14"]`)),
			planned("change a group's name", set("module.main_sg", "name", `"front-door"`)),
			applied("add a module call", appendTo("bastion.tf", `module "bastion" {
				source              = "../../modules/ssh"
				name                = "bastion"
				vpc_id              = module.vpc.vpc_id
				ingress_cidr_blocks = ["192.0.2.0/24"]
			}`)),
			applied("delete a module call", remove("module.ipv4_ipv6_example")),
			planned("add an output", appendTo("outputs.tf", `output "main_group" { value = module.main_sg.security_group_id }`)),
			planned("module source: change a named rule", in("../..", wrap("variable.rules", "default", withRule))),
			inert("README only", appendTo("README.md", "Ask the network team before you open a port.")),
		},
	},
	{
		repository: s3Bucket, dir: "complete",
		adaptations: []operation{
			// moto answers these four with an error.
			unset("module.s3_bucket", "metric_configuration"),
			unset("module.s3_bucket", "intelligent_tiering"),
			unset("module.s3_bucket", "request_payer"),
			unset("module.s3_bucket", "logging"),
			// The provider waits until it reads back the lifecycle that it wrote, and moto drops object sizes.
			unset("module.s3_bucket", "transition_default_minimum_object_size"),
			wrap("module.s3_bucket", "lifecycle_rule", `[`+expiry("scratch", "3")+`, `+expiry("exports", "45")+`]`),
		},
		edits: []edit{
			planned("add a lifecycle rule", wrap("module.s3_bucket", "lifecycle_rule", `concat(OLD, [`+expiry("uploads", "14")+`])`)),
			planned("remove a lifecycle rule", wrap("module.s3_bucket", "lifecycle_rule", `slice(OLD, 0, 1)`)),
			applied("turn on versioning", set("module.simple_bucket", "versioning", `{ enabled = true }`)),
			applied("add a policy statement", nest("data.aws_iam_policy_document.bucket_policy", `statement {
				sid       = "ReadReports"
				actions   = ["s3:GetObject"]
				resources = ["arn:aws:s3:::${local.bucket_name}/reports/*"]
				principals {
					type        = "AWS"
					identifiers = [aws_iam_role.this.arn]
				}
			}`)),
			planned("turn off a log delivery policy", set("module.log_bucket", "attach_waf_log_delivery_policy", "false")),
			planned("change the log bucket's name", wrap("module.log_bucket", "bucket", `"audit-${OLD}"`)),
			applied("rotate the KMS key", set("resource.aws_kms_key.objects", "enable_key_rotation", "true")),
			planned("delete an output", remove("output.s3_bucket_website_domain")),
		},
	},
	{
		repository: s3Bucket, dir: "object",
		// moto refuses a default retention once the bucket has an object, and the two are made at once.
		adaptations: []operation{unset("module.s3_bucket_with_object_lock", "object_lock_configuration")},
		edits: []edit{
			inert("README only, which is uploaded", appendTo("README.md", "Objects are kept for a year.")),
			planned("change an object's content", set("module.object_complete", "content", `jsonencode({ release = 2 })`)),
		},
	},
	{
		repository: iam, dir: "iam-role",
		edits: []edit{
			applied("attach a managed policy", wrap("module.iam_role_github_oidc", "policies", `merge(OLD, { Queues = "arn:aws:iam::aws:policy/AmazonSQSFullAccess" })`)),
			applied("add an inline policy statement", wrap("module.iam_role_inline_policy", "inline_policy_permissions",
				`merge(OLD, { Publish = { effect = "Allow", actions = ["sns:Publish"], resources = ["*"] } })`)),
			planned("remove a role from for_each", wrap("module.iam_roles", "for_each", `{ for name, role in OLD : name => role if name != "poweruser" }`)),
			planned("turn off an instance profile", set("module.iam_role_instance_profile", "create_instance_profile", "false")),
			applied("rename a module call, with moved", rename("module.iam_role_saml", "single_sign_on")...),
			planned("edit a file that is read", appendTo("saml-metadata.xml", "<!-- renewed -->")),
			planned("provider default_tags", nest("provider.aws", "default_tags {\n tags = { Team = \"identity\" }\n}")),
			applied("module source: tag each role", in("../../modules/iam-role", wrap("resource.aws_iam_role.this", "tags", `merge(OLD, { Audited = "yes" })`))),
		},
	},
}

// A variable's default can call no function, so this is a merge spelled as a for expression.
const withRule = `{ for name, rule in OLD : name => name == "ssh-tcp" ? [2222, 2222, "tcp", "Moved SSH"] : rule }`

func expiry(folder, days string) string {
	return `{ id = "` + folder + `", enabled = true, filter = { prefix = "` + folder + `/" }, expiration = { days = ` + days + ` } }`
}

func planned(name string, operations ...operation) edit {
	return edit{name: name, operations: operations}
}

func applied(name string, operations ...operation) edit {
	return edit{name: name, apply: true, operations: operations}
}

func inert(name string, operations ...operation) edit {
	return edit{name: name, inert: true, operations: operations}
}
