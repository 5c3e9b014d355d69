package proxy

import (
	"context"
	"errors"
	"io"
	"iter"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"
)

// rawCodec leaves messages as bytes, so that fields and calls newer than this code pass too.
type rawCodec struct{}

func (rawCodec) Name() string                        { return "proto" }
func (rawCodec) Marshal(message any) ([]byte, error) { return message.([]byte), nil }

func (rawCodec) Unmarshal(data []byte, into any) error {
	*into.(*[]byte) = data
	return nil
}

func (p *process) call(ctx context.Context, method string, request []byte) (response []byte, err error) {
	if err := p.ready(ctx); err != nil {
		return nil, err
	}
	err = p.conn.Invoke(ctx, method, request, &response, grpc.ForceCodec(rawCodec{}))
	return response, err
}

// relay passes on a call of any kind, whose first message has been read. The provider's status becomes
// the call's, and the engine's cancellation reaches the provider.
func (p *process) relay(from grpc.ServerStream, method string, first []byte) error {
	if err := p.ready(from.Context()); err != nil {
		return err
	}
	to, err := p.conn.NewStream(from.Context(), &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, method, grpc.ForceCodec(rawCodec{}))
	if err != nil {
		return err
	}
	go func() {
		for message := first; to.SendMsg(message) == nil; {
			if err := from.RecvMsg(&message); err != nil {
				if errors.Is(err, io.EOF) {
					_ = to.CloseSend() // never fails
				}
				return
			}
		}
	}()
	for {
		var message []byte
		if err := to.RecvMsg(&message); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := from.SendMsg(message); err != nil {
			return err
		}
	}
}

// field is one field of a protocol buffer.
type field struct {
	number       protowire.Number
	whole, value []byte // with and without its tag and length
}

// fields yields what does not parse as a last field with the number 0.
func fields(message []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for len(message) > 0 {
			number, kind, size := protowire.ConsumeField(message)
			if size < 0 {
				yield(field{whole: message})
				return
			}
			f := field{number, message[:size], message[protowire.SizeTag(number):size]}
			if kind == protowire.BytesType {
				f.value, _ = protowire.ConsumeBytes(f.value)
			}
			if message = message[size:]; !yield(f) {
				return
			}
		}
	}
}

func valueOf(message []byte, number protowire.Number) (value []byte) {
	for f := range fields(message) {
		if f.number == number {
			value = f.value
		}
	}
	return value
}

// isOne reports whether a field holds true, or the first value of an enumeration.
func isOne(message []byte, number protowire.Number) bool {
	return string(valueOf(message, number)) == "\x01"
}
