package proxy

import (
	"context"
	"slices"
	"sync"
)

// validation is a request to validate a provider's settings.
type validation struct{ method, request string }

// spare is a process that has never been configured.
type spare struct {
	*process
	borrowers  int
	validating bool // while it is set, the rest belongs to the one who set it
	last       validation
	answer     []byte
}

// validate does not repeat the last request, which costs a big provider a tenth of a second.
func (s *spare) validate(ctx context.Context, v validation) (_ []byte, err error) {
	if s.last != v {
		s.last = validation{}
		if s.answer, err = s.call(ctx, v.method, []byte(v.request)); err == nil {
			s.last = v
		}
	}
	return s.answer, err
}

// spares holds the spare processes of one provider.
type spares struct {
	start func() *process
	mutex sync.Mutex
	all   []*spare
}

// choose returns a spare that is free, and if it can, the one that validated v last. It needs the mutex.
func (s *spares) choose(v validation, free func(*spare) bool) *spare {
	if i := slices.IndexFunc(s.all, func(one *spare) bool { return !one.validating && free(one) && one.last == v }); i >= 0 {
		return s.all[i]
	}
	if i := slices.IndexFunc(s.all, free); i >= 0 {
		return s.all[i]
	}
	s.all = append(s.all, &spare{process: s.start()})
	return s.all[len(s.all)-1]
}

// borrow returns a process for a call that leaves no trace in it.
func (s *spares) borrow() (_ *process, giveBack func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	lent := s.choose(validation{}, func(*spare) bool { return true })
	lent.borrowers++
	return lent.process, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		lent.borrowers--
	}
}

func (s *spares) validate(ctx context.Context, v validation) ([]byte, error) {
	s.mutex.Lock()
	lent := s.choose(v, func(one *spare) bool { return !one.validating })
	lent.validating = true
	s.mutex.Unlock()
	defer func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		lent.validating = false
	}()
	return lent.validate(ctx, v)
}

// take gives away a process that nobody else is using.
func (s *spares) take(v validation) *spare {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	taken := s.choose(v, func(one *spare) bool { return !one.validating && one.borrowers == 0 })
	s.all = slices.DeleteFunc(s.all, func(one *spare) bool { return one == taken })
	return taken
}

// stop interrupts the calls in progress. The engine only ever stops all of its instances together.
func (s *spares) stop(ctx context.Context, method string) {
	for _, one := range s.forget() {
		_, _ = one.call(ctx, method, nil) // the engine ignores the answer too
	}
}

func (s *spares) forget() (all []*spare) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, s.all = s.all, nil
	return all
}
