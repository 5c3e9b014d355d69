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
// or call a function, and never says when it is done with them. Those borrow spare processes, which the
// next instances to be configured take over.
type instance struct {
	*net.UnixConn

	mutex     sync.Mutex
	own       *process
	validated validation // the instance's settings
}

// RemoteAddr is how a call finds its instance.
func (i *instance) RemoteAddr() net.Addr { return i }
func (*instance) Network() string        { return "unix" }
func (*instance) String() string         { return "engine" }

type instances struct{ *net.UnixListener }

// Accept turns away other runs, which are the same user.
func (l instances) Accept() (net.Conn, error) {
	for {
		conn, err := l.AcceptUnix()
		if err != nil {
			return nil, err
		}
		if isInvited(conn, l.Addr().String()) {
			return &instance{UnixConn: conn}, nil
		}
		_ = conn.Close() // nothing was written
	}
}

// pass gives a call to a process that may have it.
func (i *instance) pass(stream grpc.ServerStream, spares *spares, method string, request []byte) error {
	ctx, name := stream.Context(), path.Base(method)
	i.mutex.Lock()
	own := i.own
	if own == nil && needsSettings(name) {
		taken := spares.take(i.validated)
		own, i.own = taken.process, taken.process
		if i.validated != (validation{}) {
			// A provider may remember what it validated last. The engine has seen the answer already.
			_, _ = taken.validate(ctx, i.validated)
		}
	}
	if validatesSettings(name) {
		i.validated = validation{method, string(request)}
	}
	i.mutex.Unlock()

	switch {
	case own != nil:
		return own.relay(stream, method, request)
	case name == "Stop" || name == "StopProvider":
		spares.stop(ctx, method)
		return stream.SendMsg([]byte{})
	case validatesSettings(name):
		response, err := spares.validate(ctx, validation{method, string(request)})
		if err != nil {
			return err
		}
		return stream.SendMsg(response)
	}
	lent, giveBack := spares.borrow()
	defer giveBack()
	return lent.relay(stream, method, request)
}

func validatesSettings(name string) bool {
	return name == "PrepareProviderConfig" || name == "ValidateProviderConfig"
}

// needsSettings holds for any call that is not known to work without them.
func needsSettings(name string) bool {
	switch name {
	case "PrepareProviderConfig", "GetMetadata", "GetFunctions", "CallFunction", "Stop", "StopProvider":
		return false
	}
	return !strings.HasPrefix(name, "Validate")
}
