package module

import (
	"io/fs"
	"slices"
	"strings"
)

// Dialect is which engine reads the configuration.
type Dialect string

// The engines.
const (
	Terraform Dialect = "terraform"
	OpenTofu  Dialect = "tofu"
)

// LockFile is the name of the dependency lock file.
const LockFile = ".terraform.lock.hcl"

// splitName returns a configuration file's name without its ending, and the ending.
func splitName(name string) (base, ending string) {
	for _, ending := range []string{".tf", ".tf.json", ".tofu", ".tofu.json"} {
		if base, ok := strings.CutSuffix(name, ending); ok && !strings.HasPrefix(name, ".") {
			return base, ending
		}
	}
	return name, ""
}

// IsConfiguration reports whether either engine would load a file of this name.
func IsConfiguration(name string) bool {
	_, ending := splitName(name)
	return ending != ""
}

// IsTest reports whether a file of this name is for the engine's test or query commands.
func IsTest(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".hcl")
	return strings.HasSuffix(name, ".tftest") || strings.HasSuffix(name, ".tofutest") || strings.HasSuffix(name, ".tfquery")
}

func isOverride(name string) bool {
	base, _ := splitName(name)
	return base == "override" || strings.HasSuffix(base, "_override")
}

// configurationFiles returns the names that the engine loads, in its order: overrides come last.
func (d Dialect) configurationFiles(entries []fs.DirEntry) []string {
	present := map[string]bool{}
	for _, entry := range entries {
		present[entry.Name()] = !entry.IsDir()
	}
	var primary, overrides []string
	for _, entry := range entries {
		name := entry.Name()
		base, ending := splitName(name)
		forTofu := strings.HasPrefix(ending, ".tofu")
		switch {
		case ending == "" || entry.IsDir():
		case d == Terraform && forTofu:
		case d == OpenTofu && !forTofu && present[base+strings.Replace(ending, ".tf", ".tofu", 1)]:
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			primary = append(primary, name)
		}
	}
	return slices.Concat(primary, overrides)
}

// automaticValues returns the files of variable values that the engine loads unasked. A later one wins.
func automaticValues(entries []fs.DirEntry) []string {
	var plain, automatic []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			plain = append(plain, entry.Name())
		case strings.HasSuffix(name, ".auto.tfvars"):
			automatic = append(automatic, entry.Name())
		}
	}
	return slices.Concat(plain, automatic)
}
