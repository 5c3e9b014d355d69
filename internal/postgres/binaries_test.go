package postgres

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// installation makes a folder of programs that only report their version.
func installation(t *testing.T, version string, programs ...string) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for _, program := range programs {
		check(t, os.WriteFile(filepath.Join(folder, program), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) "+version+"'\n"), 0o755))
	}
	return folder
}

func TestFindBinaries(t *testing.T) {
	var (
		old      = installation(t, "13.20", "postgres", "initdb")
		partial  = installation(t, "17.2", "postgres")
		fifteen  = installation(t, "15.8 (Debian 15.8-1)", "postgres", "initdb")
		eighteen = installation(t, "18beta1", "postgres", "initdb")
		all      = []string{old, partial, fifteen, eighteen}
	)
	for major, want := range map[int]string{0: fifteen, 15: fifteen, 18: eighteen} {
		if got, err := findBinaries(t.Context(), all, major, account{}); err != nil || got != want {
			t.Errorf("version %d: got %q, %v; want %q", major, got, err, want)
		}
	}

	_, err := findBinaries(t.Context(), all, 17, account{})
	wantError(t, err, "made by PostgreSQL 17, which is not installed")

	_, err = findBinaries(t.Context(), []string{old}, 0, account{})
	wantError(t, err, "PostgreSQL 14 or newer is not installed: install it")
	if strings.Contains(err.Error(), "\n") {
		t.Errorf("more than one line: %v", err)
	}

	check(t, os.Chmod(fifteen, 0o700))
	stranger := account{name: "stranger", credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	_, err = findBinaries(t.Context(), []string{fifteen}, 0, stranger)
	wantError(t, err, "the user stranger cannot run "+fifteen)
}

func TestBinaryFoldersFollowLinksOnThePath(t *testing.T) {
	installed, links := installation(t, "16.4", "postgres", "initdb"), t.TempDir()
	check(t, os.Symlink(filepath.Join(installed, "postgres"), filepath.Join(links, "postgres")))
	t.Setenv("PATH", links)
	if got := binaryFolders(); len(got) == 0 || got[0] != installed {
		t.Errorf("got %q, want %q first", got, installed)
	}
}
