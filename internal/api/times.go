package api

import (
	"strconv"
	"strings"
	"time"
)

const maxDays = 36500

// ParseDuration reads a positive duration, as Go writes them or in whole days or weeks.
func ParseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(text, unit)
		if count, countErr := strconv.Atoi(number); found && countErr == nil && count > 0 && count <= maxDays/days {
			duration, err = time.Duration(count*days)*24*time.Hour, nil
		}
	}
	if err != nil || duration <= 0 {
		return 0, Invalid("%q is not a duration: write it like 30m, 12h or 90d", text)
	}
	return duration, nil
}

// ParseTime reads a time, which is in UTC unless it says otherwise, or a duration before now.
func ParseTime(text string) (time.Time, error) {
	if ago, err := ParseDuration(text); err == nil {
		return time.Now().Add(-ago), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return at, nil
		}
	}
	return time.Time{}, Invalid("%q is not a time: write how long ago, like 1h or 7d, or a time like 2026-03-01T14:00:00Z", text)
}
