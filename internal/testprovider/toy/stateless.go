package main

import (
	"context"
	"strings"

	"github.com/google/uuid"
	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// token is an ephemeral resource with a new value each time that it is opened.
type token struct{}

func (token) Metadata(_ context.Context, _ ephemeral.MetadataRequest, response *ephemeral.MetadataResponse) {
	response.TypeName = "toy_token"
}

func (token) Schema(_ context.Context, _ ephemeral.SchemaRequest, response *ephemeral.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{"value": schema.StringAttribute{Computed: true}}
}

func (token) Open(ctx context.Context, _ ephemeral.OpenRequest, response *ephemeral.OpenResponse) {
	response.Diagnostics = response.Result.SetAttribute(ctx, path.Root("value"), uuid.NewString())
}

// shout is a function.
type shout struct{}

func (shout) Metadata(_ context.Context, _ function.MetadataRequest, response *function.MetadataResponse) {
	response.Name = "shout"
}

func (shout) Definition(_ context.Context, _ function.DefinitionRequest, response *function.DefinitionResponse) {
	response.Definition = function.Definition{Parameters: []function.Parameter{function.StringParameter{Name: "text"}}, Return: function.StringReturn{}}
}

func (shout) Run(ctx context.Context, request function.RunRequest, response *function.RunResponse) {
	var text string
	if response.Error = request.Arguments.Get(ctx, &text); response.Error == nil {
		response.Error = response.Result.Set(ctx, strings.ToUpper(text))
	}
}

// announce is an action that blocks between two messages.
type announce struct{}

func (announce) Metadata(_ context.Context, _ action.MetadataRequest, response *action.MetadataResponse) {
	response.TypeName = "toy_announce"
}

func (announce) Schema(context.Context, action.SchemaRequest, *action.SchemaResponse) {}

func (announce) Invoke(ctx context.Context, _ action.InvokeRequest, response *action.InvokeResponse) {
	response.SendProgress(action.InvokeProgressEvent{Message: "the toy begins"})
	if err := misbehave(ctx, "block"); err != nil {
		response.Diagnostics.AddError(err.Error(), "")
	}
	response.SendProgress(action.InvokeProgressEvent{Message: "the toy is done"})
}
