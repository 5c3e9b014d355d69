# scripts/tools finds or installs the programs that a target names, then runs its command.
TOOLS      := scripts/tools
TEST_TOOLS := git postgres gitea terraform old-terraform tofu providers conftest promtool chromium helm compose systemd

# For `stategraph version`. A checkout that has no tag is "dev".
VERSION := $(shell git describe --tags --match 'v*' --dirty 2>/dev/null || echo dev)
COMMIT  := $(shell git rev-parse --verify --quiet HEAD 2>/dev/null)
LINKED  := -X main.linkedVersion=$(VERSION) -X main.linkedCommit=$(COMMIT)
BINDIR   = $(if $(PREFIX),$(PREFIX)/bin,$(or $(shell go env GOBIN),$(shell go env GOPATH | cut -d : -f 1)/bin))

# Most tests wait for servers, so more of them run at once than there are cores on a small machine. `make lint` vets.
GO_TEST    := $(TOOLS) $(TEST_TOOLS) -- go test -vet=off -parallel 4 -timeout 60m
TAGS       := aws,soak,realmodules,screenshots,release

SLOW       := cmd/stategraph internal/local internal/faults internal/testprovider runner vcs/gitea
CONCURRENT := internal/workflow/... internal/intake internal/notify internal/cow internal/postgres graphstate/store runner/internal/proxy web/...
HEAVY      := Test(CostlyValues|ConfigurationsBeyondALimit|Generated.*Catch)
CROWDED    := AtOnce|TwoServers|BusyRepository|ABurstIsOne|AStopInterrupts|TestAMergeGroup

.PHONY: help build install dist demo test test-quick test-heavy test-race promises record-release test-aws lint docs screenshots soak soak-faults bench real-modules

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/stategraph
	go build -ldflags '$(LINKED)' -o bin/stategraph ./cmd/stategraph

install: build ## Copy it to where `go install` would, or with PREFIX=DIR to DIR/bin
	mkdir -p '$(DESTDIR)$(BINDIR)'
	install -m 755 bin/stategraph '$(DESTDIR)$(BINDIR)/stategraph'
	@case ":$$PATH:" in *':$(BINDIR):'*) ;; *) echo 'Add $(BINDIR) to your PATH.' ;; esac

dist: ## Write dist/*.tar.gz for Linux and macOS, on amd64 and arm64, and their checksums
	VERSION='$(VERSION)' LINKED='$(LINKED)' $(TOOLS) git goreleaser -- goreleaser release --snapshot --clean

demo: build ## Run the whole loop on this machine; ARGS=--once exits at the end
	$(TOOLS) git postgres engine -- bin/stategraph demo $(ARGS)

# A server polls for as long as it lives, so the tests of whole servers cost less when they have the cores to themselves.
test: ## Run the tests, on real PostgreSQL, Terraform and OpenTofu
	$(GO_TEST) -skip '^$(HEAVY)' $$(go list ./... | grep -v /cmd/)
	$(GO_TEST) ./cmd/...

test-quick: ## Leave out the packages that run engines, Gitea or whole servers
	$(GO_TEST) $(filter-out $(addprefix stategraph/,$(SLOW)),$(shell go list ./...))

test-heavy: ## Run what `make test` leaves out: code at the analysis' limits, and faults planted in the slicer
	$(GO_TEST) -run '^$(HEAVY)' $(sort $(dir $(shell grep -rlE --include '*_test.go' '^func $(HEAVY)' .)))

test-race: ## Run the concurrent packages, and some whole servers, under the race detector
	$(GO_TEST) -race $(addprefix ./,$(CONCURRENT))
	$(GO_TEST) -race -run '$(CROWDED)' ./cmd/stategraph

test-aws: ## Run the server against the AWS provider (1.3 GB) and an AWS emulator, and check deploy/ with each cloud's provider
	$(TOOLS) git postgres terraform aws azurerm google -- \
		go test -tags aws -timeout 30m -run '^Test(AWS|Deploy)' ./cmd/stategraph ./internal/intake ./deploy/...

# The linter's cache is the checkout's own: a shared one reports findings in checkouts that are gone.
lint: ## Run go vet, golangci-lint, BuildKit's lint, shellcheck, Biome and tsc
	go vet -tags $(TAGS) ./...
	GOLANGCI_LINT_CACHE='$(CURDIR)/bin/lint-cache' $(TOOLS) golangci-lint -- golangci-lint run ./...
	go -C deploy/docker/lint run . <deploy/docker/Dockerfile
	$(TOOLS) shellcheck -- shellcheck .ci/run scripts/*
	$(TOOLS) biome -- biome ci --error-on-warnings
	$(TOOLS) tsc -- tsc --project tsconfig.json

docs: ## Write docs/cli.md and the tables of docs/settings.md, from the commands and stategraph.schema.json
	$(TOOLS) postgres -- go test -count 1 -run '^TestReference' ./cmd/stategraph -update

promises: ## Record new flags, routes, settings, commands, views, Go names and migrations as promised
	$(GO_TEST) -run '^TestPromised' ./cmd/stategraph ./internal/command ./internal/promises ./web -update

record-release: ## Store a database of the release RELEASE=1.2.3, beside its stategraph.yml in internal/promises/releases
	RELEASE='$(RELEASE)' $(GO_TEST) -tags release -count 1 -run '^TestRecordRelease$$' ./cmd/stategraph

screenshots: ## Write docs/images/*.png, from the demo's console
	$(TOOLS) git postgres tofu chromium -- go test -tags screenshots -count 1 -run '^TestScreenshots$$' ./cmd/stategraph

soak: ## Run the long tests; adds the AWS provider (1.3 GB) and an AWS emulator
	$(TOOLS) $(TEST_TOOLS) aws -- go test -tags soak -count 1 -timeout 0 -v -run Soak ./...

soak-faults: ## Of those, only the 540 faults; FAULTS_SEED=N replays a run
	$(TOOLS) git postgres terraform tofu -- go test -tags soak -count 1 -timeout 0 -v -run Soak ./internal/faults

bench: build ## Measure against the engine alone, in about 25 minutes; ARGS='-scale 0.02 builtin' is a quick try
	$(TOOLS) git postgres terraform aws -- go run ./internal/bench -binary bin/stategraph $(ARGS)

real-modules: ## Compare sliced and full plans on terraform-aws-modules' examples, checked out in MODULES=DIR
	MODULES='$(abspath $(MODULES))' $(TOOLS) git terraform providers aws -- \
		go test -tags realmodules -count 1 -timeout 0 -parallel 5 -v ./internal/realmodules
