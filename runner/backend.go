package runner

import "stategraph/runner/internal/backend"

// BackendAddress returns the address of the backend in effect, if that is http and the address is a constant.
func (c *Config) BackendAddress() string { return backend.HTTPAddress(c.graph.Config) }

// SwitchBackend returns the new and edited files, by path from the top of the checkout, that make the root use
// the http backend at address. It writes nothing, and returns no files for a root that already has those very settings.
func (c *Config) SwitchBackend(address string) (map[string][]byte, error) {
	return backend.Switch(c.graph.Config, address)
}
