package main

import (
	"cmp"
	"slices"
	"time"
)

type sample struct {
	time  time.Duration
	calls int64 // to the cloud
}

func (w workload) timed(work func() error) (sample, error) {
	calls := func() int64 {
		if w.cloud == nil {
			return 0
		}
		return w.cloud.Calls()
	}
	before, start := calls(), time.Now()
	err := work()
	return sample{time.Since(start), calls() - before}, err
}

func (s sample) String() string {
	if s.calls == 0 {
		return seconds(s.time)
	}
	return seconds(s.time) + ", " + count(s.calls) + " calls"
}

func byTime(a, b sample) int { return cmp.Compare(a.time, b.time) }

// median takes the slower of two in the middle.
func median(samples []sample) sample {
	return slices.SortedFunc(slices.Values(samples), byTime)[len(samples)/2]
}

func withRange(samples []sample) string {
	return median(samples).String() + " (" + seconds(slices.MinFunc(samples, byTime).time) + " to " + seconds(slices.MaxFunc(samples, byTime).time) + ")"
}

// typical is the median of five runs, or of as many as start within five seconds.
func typical(measure func() (sample, error)) (sample, error) {
	var samples []sample
	for start := time.Now(); len(samples) < 5 && time.Since(start) < 5*time.Second; {
		taken, err := measure()
		if err != nil {
			return taken, err
		}
		samples = append(samples, taken)
	}
	return median(samples), nil
}
