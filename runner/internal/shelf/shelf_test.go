package shelf_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"stategraph/runner/internal/shelf"
)

func TestOnlyUnusedEntriesAreDropped(t *testing.T) {
	dir := t.TempDir()
	s, longAgo := shelf.Shelf(dir), time.Now().AddDate(0, 0, -31)
	err := errors.Join(s.Write("used", nil), s.Write("unused", nil), s.Write("recent", nil),
		os.Chtimes(filepath.Join(dir, "used"), longAgo, longAgo), os.Chtimes(filepath.Join(dir, "unused"), longAgo, longAgo))
	s.Use("used")
	if err := errors.Join(err, s.Write("new", nil)); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]bool{"used": true, "unused": false, "recent": true, "new": true} {
		if _, err := s.Read(key); (err == nil) != want {
			t.Errorf("reading %s: %v", key, err)
		}
	}
}
