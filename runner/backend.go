package runner

import "stategraph/runner/internal/backend"

// BackendAddress reports whether the backend in effect is http, and returns its address. That is empty if it
// is not given, or is not a constant.
func (c *Config) BackendAddress() (address string, isHTTP bool) {
	return backend.HTTPAddress(c.graph.Config)
}

// SwitchBackend returns the new and edited files, by path from the top of the checkout, that make the root use
// the http backend at address. With no address, all settings are left to the environment. It writes nothing,
// and returns no files for a root that already has those very settings.
func (c *Config) SwitchBackend(address string) (map[string][]byte, error) {
	return backend.Switch(c.graph.Config, address)
}
