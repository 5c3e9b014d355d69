package keyfile_test

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stategraph/graphstate/store"
	"stategraph/internal/keyfile"
)

var (
	keys         = []store.Key{{1}, {2}}
	older, newer = base64.StdEncoding.EncodeToString(keys[0][:]), base64.StdEncoding.EncodeToString(keys[1][:])
)

func read(t *testing.T, content string) ([]store.Key, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "state.key")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return keyfile.Read(name)
}

func TestRead(t *testing.T) {
	windows := older + "\r\n" + newer + "\r\n"
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		return encoded
	}
	for name, content := range map[string]string{
		"lines":             older + "\n" + newer,
		"commas":            older + ", " + newer + ",",
		"comments":          "# keys\n\n" + older + " # old\n#" + older + "\n" + newer + "#new\n",
		"CRLF":              windows,
		"UTF-8 with a BOM":  "\uFEFF" + windows,
		"UTF-16":            utf16(unicode.LittleEndian),
		"big-endian UTF-16": utf16(unicode.BigEndian),
	} {
		if got, err := read(t, content); err != nil || !slices.Equal(got, keys) {
			t.Errorf("%s: got %x, %v", name, got, err)
		}
	}
}

func TestReadRefusesWithoutQuoting(t *testing.T) {
	for content, want := range map[string]string{
		"# " + older:             "state.key has none",
		older + "\n" + newer[4:]: "line 2 of",
		newer + "!":              "line 1 of",
	} {
		_, err := read(t, content)
		if !errors.Is(err, store.ErrNoKey) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "AAAA") {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := keyfile.Read(filepath.Join(t.TempDir(), "none")); !errors.Is(err, store.ErrNoKey) || !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

func TestNewKeysCanBeAppended(t *testing.T) {
	if got, err := read(t, keyfile.New()+keyfile.New()); err != nil || len(got) != 2 || got[0] == got[1] {
		t.Errorf("got %x, %v", got, err)
	}
}
