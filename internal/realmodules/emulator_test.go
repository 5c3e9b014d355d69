//go:build realmodules

package realmodules

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stategraph/internal/rig"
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
// Given an IP address as its endpoint, the S3 client uses path style.
func startEmulator(t *testing.T) []string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	must(t, listener.Close())
	host, port, err := net.SplitHostPort(address)
	must(t, err)

	proxy := startProxy(t, address)
	environ := []string{"AWS_ENDPOINT_URL=http://" + address, "HTTP_PROXY=" + proxy, "HTTPS_PROXY=" + proxy}
	moto := exec.CommandContext(t.Context(), os.Getenv("MOTO_SERVER"), "--host", host, "--port", port)
	moto.Env = append(append(rig.Environ(), environ...), "MOTO_IAM_LOAD_MANAGED_POLICIES=true", "MOTO_EC2_LOAD_DEFAULT_AMIS=false")
	must(t, moto.Start())
	t.Cleanup(func() { _ = moto.Wait() }) // the end of the test's context has killed it

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for ; ; time.Sleep(200 * time.Millisecond) {
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err == nil {
			must(t, connection.Close())
			return environ
		}
		if ctx.Err() != nil {
			t.Fatalf("moto does not listen on %s: %v", address, err)
		}
	}
}

// startProxy gets each request that is not for loopback. S3 Control puts the account's id before the
// endpoint's host, a name that nothing resolves, so those go on to moto. Any other fails the test.
func startProxy(t *testing.T, moto string) string {
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: moto})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.Host, "."+moto) {
			t.Errorf("a request for %s tried to leave this machine", r.Host)
			w.WriteHeader(http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}
