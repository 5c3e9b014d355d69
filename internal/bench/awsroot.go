package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"stategraph/internal/rig"
	"stategraph/internal/sandbox"
)

const lockFile = ".terraform.lock.hcl"

var lockedVersion = regexp.MustCompile(`version\s*= "(.+)"`)

const awsNetwork = `terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "main" }
}

`

// These take a service's number and its team.
const (
	awsSecurityGroup = `resource "aws_security_group" "service_%[1]d" {
  name   = "service-%[1]d"
  vpc_id = aws_vpc.main.id
  tags   = { Team = %[2]q }
}

`
	awsOthers = `resource "aws_iam_role" "service_%[1]d" {
  name = "service-%[1]d"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
  tags = { Team = %[2]q }
}

resource "aws_sns_topic" "service_%[1]d" {
  name = "service-%[1]d"
  tags = { Team = %[2]q }
}

resource "aws_ssm_parameter" "service_%[1]d" {
  name  = "/service-%[1]d/topic"
  type  = "String"
  value = aws_sns_topic.service_%[1]d.arn
  tags  = { Team = %[2]q }
}

resource "aws_cloudwatch_log_group" "service_%[1]d" {
  name              = "/service-%[1]d"
  retention_in_days = 30
  tags              = { Team = %[2]q }
}

`
)

// awsRoot creates a VPC and size resources more in the cloud. An edit changes a tag of one security group,
// and adds a file.
func (b *bench) awsRoot(ctx context.Context, cloud *sandbox.Cloud, size int) (workload, error) {
	const perFile = blocksPerFile / groupSize
	securityGroup := func(n int, team string) string { return fmt.Sprintf(awsSecurityGroup, n, team) }
	root := files{"main.tf": awsNetwork}
	for n := range size / groupSize {
		root[fileOf(n, perFile)] += securityGroup(n, teamOf(n)) + fmt.Sprintf(awsOthers, n, teamOf(n))
	}
	w := workload{name: count(size+1) + " AWS resources", files: root, cloud: cloud}
	w.edit = func(n int) change {
		group, team := spread(n, size/groupSize), fmt.Sprint("platform-", n)
		file, edited := fileOf(group, perFile), securityGroup(group, team)
		return change{
			files:     files{file: strings.Replace(root[file], securityGroup(group, teamOf(group)), edited, 1), team + ".tf": "# To come.\n"},
			addresses: []string{fmt.Sprint("aws_security_group.service_", group)}, shows: team,
			slice: files{"main.tf": awsNetwork + edited, lockFile: root[lockFile]}, reads: []string{"aws_vpc.main"},
		}
	}
	return w, b.create(ctx, &w)
}

// create applies a workload, which gains its state and a lock file.
func (b *bench) create(ctx context.Context, w *workload) error {
	b.progress("%s: creating them", w.name)
	dir, err := b.folder(w.files)
	if err != nil {
		return err
	}
	engine := rig.Engine{Name: b.engine, Dir: dir, Env: w.environ()}
	if err := engine.Init(ctx); err != nil {
		return err
	}
	// Under parallel creates, moto sometimes fails for no reason.
	for range 4 {
		if _, err = engine.Run(ctx, "apply", "-auto-approve", "-no-color", "-refresh=false"); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	// The provider stores some empty values in another form when it first reads them back.
	if _, err := engine.Run(ctx, "apply", "-auto-approve", "-no-color", "-refresh-only"); err != nil {
		return err
	}
	lock, err := os.ReadFile(filepath.Join(dir, lockFile))
	if err != nil {
		return err
	}
	w.files[lockFile] = string(lock)
	if version := lockedVersion.FindSubmatch(lock); version != nil {
		b.versions["AWS provider "+string(version[1])+" on moto"] = true
	}
	w.state, err = os.ReadFile(filepath.Join(dir, stateFile))
	return err
}
