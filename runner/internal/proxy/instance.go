package proxy

import (
	"net"
	"path"
	"strings"
	"sync"

	"google.golang.org/grpc"
)

// instance is a connection from the engine, which opens one where it would have started a process.
//
// Each instance that is configured has a process to itself. The engine makes many more that only validate
// or call a function, and never says when it is done with them. Those share a spare process, which the
// next instance to be configured takes over.
type instance struct {
	*net.UnixConn
	own *process
	// validation is repeated on the instance's own process, in case a provider remembers the last one.
	validation *validation
	revalidate sync.Once
}

type validation struct {
	method  string
	request []byte
}

// RemoteAddr is how a call finds its instance.
func (i *instance) RemoteAddr() net.Addr { return i }
func (*instance) Network() string        { return "unix" }
func (*instance) String() string         { return "engine" }

type instances struct{ *net.UnixListener }

func (l instances) Accept() (net.Conn, error) {
	conn, err := l.AcceptUnix()
	if err != nil {
		return nil, err
	}
	return &instance{UnixConn: conn}, nil
}

func validatesSettings(name string) bool {
	return name == "PrepareProviderConfig" || name == "ValidateProviderConfig"
}

func stops(name string) bool { return name == "Stop" || name == "StopProvider" }

func needsNoSettings(name string) bool {
	return strings.HasPrefix(name, "Validate") || validatesSettings(name) || stops(name) ||
		name == "GetMetadata" || name == "GetFunctions" || name == "CallFunction"
}

func (s *standIn) pass(stream grpc.ServerStream, caller *instance, method string, request []byte) error {
	ctx := stream.Context()
	process, shared := s.processFor(caller, method, request)
	if process == nil {
		return stream.SendMsg([]byte{}) // there is nothing to stop
	}
	if shared {
		defer s.leaveSpare()
	}
	conn, err := process.connection(ctx)
	if err != nil {
		return err
	}
	if !shared && caller.validation != nil {
		// The engine has seen the answer already.
		caller.revalidate.Do(func() { _, _ = call(ctx, conn, caller.validation.method, caller.validation.request) })
	}
	return relay(stream, conn, method, request)
}

func (s *standIn) processFor(caller *instance, method string, request []byte) (_ *process, shared bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch name := path.Base(method); {
	case caller.own != nil:
	case stops(name) && s.spare == nil:
	case needsNoSettings(name):
		if validatesSettings(name) {
			caller.validation = &validation{method, request}
		}
		if s.spare == nil {
			s.spare = s.proxy.start(s.provider, s.launch)
		}
		s.spareCalls++
		return s.spare, true
	case s.spare != nil && s.spareCalls == 0:
		caller.own, s.spare = s.spare, nil
	default:
		caller.own = s.proxy.start(s.provider, s.launch)
	}
	return caller.own, false
}

func (s *standIn) leaveSpare() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spareCalls--
}

func (s *standIn) expect() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spare = s.proxy.start(s.provider, s.launch)
}

func (s *standIn) forgetSpare() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spare = nil
}
