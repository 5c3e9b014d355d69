package main

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// legacy works only in a process that was asked for its schema, as old providers do.
type legacy struct {
	tfprotov5.ProviderServer
	tfprotov5.ActionServer
	asked atomic.Bool
}

func (l *legacy) GetProviderSchema(ctx context.Context, request *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	l.asked.Store(true)
	response, err := l.ProviderServer.GetProviderSchema(ctx, request)
	if err == nil {
		response.ServerCapabilities.GetProviderSchemaOptional = false
	}
	return response, err
}

func (l *legacy) ConfigureProvider(ctx context.Context, request *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	if !l.asked.Load() {
		return nil, errors.New("the toy was not asked for its schema")
	}
	return l.ProviderServer.ConfigureProvider(ctx, request)
}
