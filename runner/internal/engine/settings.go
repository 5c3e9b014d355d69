package engine

import (
	"cmp"
	"os"
	"path/filepath"
)

// SettingsFiles lists every file that either engine may read its CLI configuration from.
func (e *Engine) SettingsFiles() []string {
	if name := cmp.Or(e.Getenv("TF_CLI_CONFIG_FILE"), e.Getenv("TERRAFORM_CONFIG")); name != "" {
		return []string{name}
	}
	own, _ := os.UserHomeDir()
	home := cmp.Or(e.Getenv("HOME"), own)
	xdg := filepath.Join(cmp.Or(e.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "opentofu")
	names := []string{filepath.Join(home, ".terraformrc"), filepath.Join(home, ".tofurc"), filepath.Join(xdg, "tofurc")}
	for _, dir := range []string{filepath.Join(home, ".terraform.d"), xdg} {
		found, _ := filepath.Glob(filepath.Join(dir, "*.tfrc*"))
		names = append(names, found...)
	}
	return names
}
