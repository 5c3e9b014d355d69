//go:build realmodules

package realmodules

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stategraph/internal/rig"
	"stategraph/internal/sandbox"
)

// prepareEnvironment keeps the user's own AWS account, proxy and git settings out of reach.
func prepareEnvironment(t *testing.T) {
	if os.Getenv("MOTO_SERVER") == "" || os.Getenv("TF_CLI_CONFIG_FILE") == "" {
		t.Fatal("moto or the provider mirror is missing: run `make real-modules MODULES=DIR`")
	}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "GIT_") || strings.HasSuffix(strings.ToUpper(name), "_PROXY") {
			t.Setenv(name, "") // to have it restored
			must(t, os.Unsetenv(name))
		}
	}
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "emulated", "AWS_SECRET_ACCESS_KEY": "emulated", "AWS_MAX_ATTEMPTS": "3",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "GIT_CONFIG_GLOBAL": os.DevNull,
		"GOGC": "400", // the engine and the provider spend most of their time on the schema's garbage
	} {
		t.Setenv(name, value)
	}
	skipProviderChecksum(t)
}

// skipProviderChecksum makes the mirror's AWS provider a development override. Otherwise each of several
// hundred engine commands would hash its 1.3 GB.
func skipProviderChecksum(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(`provider "aws" {}`), 0o644))
	must(t, rig.Engine{Name: "terraform", Dir: dir}.Init(t.Context()))
	installed, err := filepath.Glob(filepath.Join(dir, ".terraform/providers/*/hashicorp/aws/*/*"))
	if err != nil || len(installed) == 0 {
		t.Fatalf("the AWS provider was not installed: %v", err)
	}
	settings, err := os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE"))
	must(t, err)
	const opening = "provider_installation {\n"
	override := fmt.Sprintf("%s  dev_overrides { \"hashicorp/aws\" = %q }\n", opening, installed[0])
	name := filepath.Join(dir, "cli.tfrc")
	must(t, os.WriteFile(name, []byte(strings.Replace(string(settings), opening, override, 1)), 0o644))
	t.Setenv("TF_CLI_CONFIG_FILE", name)
}

// startEmulator runs an empty moto until the test ends, and returns the environment that leads to it.
func startEmulator(t *testing.T) []string {
	cloud, err := sandbox.StartCloud(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, cloud.Close()) })
	return cloud.Environ()
}
