package github

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v66/github"

	"stategraph/vcs"
)

// failed says what was being done, and puts GitHub's refusals in the terms of package vcs. Nil stays nil.
func failed(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	if reply, message := refusal(err); reply != nil {
		if isRateLimit(reply, message) {
			err = &vcs.RateLimitError{RetryAfter: retryAfter(reply.Header)}
		} else if reply.StatusCode == http.StatusNotFound {
			err = fmt.Errorf("%w: %w", vcs.ErrNotFound, err)
		}
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

// refusal returns the reply behind an error, or nil if GitHub gave none.
func refusal(err error) (reply *http.Response, message string) {
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return e.Response, e.Message
	}
	if e, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return e.Response, e.Message
	}
	if e, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		return e.Response, e.Message
	}
	return nil, ""
}

// status returns the HTTP status behind an error, or 0.
func status(err error) int {
	if reply, _ := refusal(err); reply != nil {
		return reply.StatusCode
	}
	return 0
}

// isRateLimit looks for itself, because go-github misses every 429 and some 403s.
func isRateLimit(reply *http.Response, message string) bool {
	if reply.StatusCode == http.StatusForbidden {
		return reply.Header.Get("Retry-After") != "" || reply.Header.Get("X-Ratelimit-Remaining") == "0" ||
			strings.Contains(message, "rate limit")
	}
	return reply.StatusCode == http.StatusTooManyRequests
}

func retryAfter(header http.Header) time.Duration {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return max(time.Duration(seconds)*time.Second, time.Second)
	}
	reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64)
	if err != nil || header.Get("X-Ratelimit-Remaining") != "0" {
		return time.Minute
	}
	now, err := http.ParseTime(header.Get("Date")) // the reset is on GitHub's clock, not ours
	if err != nil {
		now = time.Now()
	}
	return max(time.Unix(reset, 0).Sub(now), time.Second)
}
