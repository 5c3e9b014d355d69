package main

import (
	"context"
	"encoding/json"
	"net/http"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// server is a resource that a test can change behind the engine's back.
type server struct{}

func (server) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "toy_server"
}

func (server) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"name":   schema.StringAttribute{Required: true},
		"size":   schema.Int64Attribute{Optional: true},
		"note":   schema.StringAttribute{Optional: true},
		"pin":    schema.StringAttribute{Optional: true, Sensitive: true},
		"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"hosts":  schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"zones":  schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"status": schema.StringAttribute{Computed: true},
	}
	response.Schema.Blocks = map[string]schema.Block{
		"rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"port": schema.Int64Attribute{Required: true},
			"from": schema.StringAttribute{Optional: true},
		}}},
	}
}

func (server) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	response.State.Raw = request.Plan.Raw
	response.Diagnostics = response.State.SetAttribute(ctx, path.Root("status"), "up")
}

func (server) Update(ctx context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	response.State.Raw = request.Plan.Raw
	response.Diagnostics = response.State.SetAttribute(ctx, path.Root("status"), "up")
}

func (server) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (server) Read(ctx context.Context, request resource.ReadRequest, response *resource.ReadResponse) {
	var name string
	response.Diagnostics = request.State.GetAttribute(ctx, path.Root("name"), &name)
	edits, err := editsOf(ctx, name)
	if err == nil && edits == nil {
		response.State.RemoveResource(ctx)
	} else if err == nil {
		response.State.Raw, err = withEdits(request.State.Raw.Copy(), edits)
	}
	if err != nil {
		response.Diagnostics.AddError(err.Error(), "")
	}
}

// editsOf returns nil for a server that was deleted.
func editsOf(ctx context.Context, name string) (edits map[string]json.RawMessage, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, os.Getenv("TOY_CLOUD")+"/edits/of/"+name, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&edits)
	return edits, err
}

func withEdits(object tftypes.Value, edits map[string]json.RawMessage) (tftypes.Value, error) {
	var attributes map[string]tftypes.Value
	err := object.As(&attributes)
	for name, value := range edits {
		if err == nil {
			attributes[name], err = tfprotov6.RawState{JSON: value}.Unmarshal(attributes[name].Type())
		}
	}
	if err != nil {
		return object, err
	}
	return tftypes.NewValue(object.Type(), attributes), nil
}
