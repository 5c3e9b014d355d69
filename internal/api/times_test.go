package api_test

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"stategraph/internal/api"
)

func isInvalid(err error) bool {
	problem, is := errors.AsType[*api.Problem](err)
	return is && problem.Status == http.StatusBadRequest
}

func TestParseDuration(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "7d": 7 * day, "2w": 14 * day, "36500d": 36500 * day} {
		if got, err := api.ParseDuration(text); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "5", "0d", "-1h", "-1d", "d", "1.5d", "1d2h", "36501d", "5215w", "9223372036854775807w", "9999999h"} {
		if got, err := api.ParseDuration(text); !isInvalid(err) {
			t.Errorf("%q is %v, %v; want a refusal", text, got, err)
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-01":                "2026-03-01T00:00:00Z",
		"2026-03-01 14:05":          "2026-03-01T14:05:00Z",
		"2026-03-01T14:05:06":       "2026-03-01T14:05:06Z",
		"2026-03-01T14:05:06.25Z":   "2026-03-01T14:05:06.25Z",
		"2026-03-01 14:05:06+02:00": "2026-03-01T12:05:06Z",
	} {
		if got, err := api.ParseTime(text); got.UTC().Format(time.RFC3339Nano) != want || err != nil {
			t.Errorf("%q is %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "yesterday", "-1h", "2026-02-30", "01/03/2026", "14:05"} {
		if got, err := api.ParseTime(text); !isInvalid(err) {
			t.Errorf("%q is %v, %v; want a refusal", text, got, err)
		}
	}
}

func TestADurationIsATimeBeforeNow(t *testing.T) {
	before := time.Now()
	got, err := api.ParseTime("1h")
	if now := got.Add(time.Hour); err != nil || now.Before(before) || now.After(time.Now()) {
		t.Errorf("1h before %v is %v, %v", before, got, err)
	}
}
