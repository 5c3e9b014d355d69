package api_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"math"
	"net/url"
	"testing"
	"time"

	"stategraph/internal/api"
)

func TestPaged(t *testing.T) {
	for _, tc := range []struct {
		rows []int
		want string
	}{
		{nil, `{"items":[]}`},
		{[]int{1, 2}, `{"items":[1,2]}`},
		{[]int{1, 2, 3}, `{"items":[1,2],"next":"` + cursorOf(`[2]`) + `"}`},
	} {
		got, err := json.Marshal(api.Paged(api.Paging{Limit: 2}, tc.rows, func(n int) (int, []any) { return n, []any{n} }))
		if string(got) != tc.want || err != nil {
			t.Errorf("%v gives %s, %v; want %s", tc.rows, got, err, tc.want)
		}
	}
}

func cursorOf(key string) string { return base64.RawURLEncoding.EncodeToString([]byte(key)) }

func TestACursorCarriesItsKeyExactly(t *testing.T) {
	const wantText, wantNumber = `t.a["é?>~"]`, int64(math.MaxInt64 - 1)
	wantTime, wantBytes := time.Date(2026, 3, 1, 0, 0, 0, 1000, time.UTC), []byte{0, 0xff}
	next := api.Paged(api.Paging{Limit: 1}, []int{1, 2}, func(n int) (int, []any) { return n, []any{wantText, wantNumber, wantTime, wantBytes} }).Next
	var (
		text   string
		number int64
		at     time.Time
		digest []byte
	)
	resumes, err := api.Paging{Cursor: next}.After(&text, &number, &at, &digest)
	if !resumes || err != nil || text != wantText || number != wantNumber || !at.Equal(wantTime) || !bytes.Equal(digest, wantBytes) {
		t.Errorf("got %v, %v with the key %q %d %v %v", resumes, err, text, number, at, digest)
	}
	if url.QueryEscape(next) != next {
		t.Errorf("%s cannot go into a URL as it is", next)
	}
	if resumes, err := (api.Paging{}).After(&text); resumes || err != nil {
		t.Errorf("with no cursor, got %v, %v", resumes, err)
	}
}

func TestForeignCursorsAreRefused(t *testing.T) {
	for name, cursor := range map[string]string{
		"not base64": "!", "not JSON": cursorOf(`["a", 1`), "too short": cursorOf(`["a"]`), "too long": cursorOf(`["a", 1, 2]`),
		"other types": cursorOf(`[1, "a"]`), "too large": cursorOf(`["a", 1e30]`), "NUL": cursorOf(`["\u0000", 1]`),
	} {
		if _, err := (api.Paging{Cursor: cursor}).After(new(string), new(int64)); !isInvalid(err) {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
}
