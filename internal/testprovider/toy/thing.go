package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// thing is a resource that records who made it, and with what secret.
type thing struct {
	provider *toy
	name     string
}

type thingValues struct {
	Input    types.String `tfsdk:"input"`
	AtPlan   types.String `tfsdk:"at_plan"`
	AtApply  types.String `tfsdk:"at_apply"`
	Secret   types.String `tfsdk:"secret_wo"`
	Received types.String `tfsdk:"received"`
	Account  types.String `tfsdk:"account"`
	Format   types.String `tfsdk:"format"`
}

var thingAttributes = map[string]schema.Attribute{
	"input":     schema.StringAttribute{Optional: true},
	"at_plan":   schema.StringAttribute{Optional: true},
	"at_apply":  schema.StringAttribute{Optional: true},
	"secret_wo": schema.StringAttribute{Optional: true, WriteOnly: true},
	"received":  schema.StringAttribute{Computed: true},
	"account":   schema.StringAttribute{Computed: true},
	"format":    schema.StringAttribute{Computed: true},
}

func (t *thing) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = t.name
}

func (*thing) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema.Attributes = thingAttributes
	if secondVersion {
		response.Schema.Version = 1
	}
}

func (*thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, response *resource.IdentitySchemaResponse) {
	response.IdentitySchema.Attributes = map[string]identityschema.Attribute{"kind": identityschema.StringAttribute{RequiredForImport: true}}
}

func (*thing) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgrade := func(ctx context.Context, request resource.UpgradeStateRequest, response *resource.UpgradeStateResponse) {
		response.State.Raw = request.State.Raw
		response.Diagnostics = response.State.SetAttribute(ctx, path.Root("format"), "upgraded")
	}
	return map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: thingAttributes}, StateUpgrader: upgrade}}
}

func (*thing) ModifyPlan(ctx context.Context, request resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	var how types.String
	response.Diagnostics = request.Config.GetAttribute(ctx, path.Root("at_plan"), &how)
	if err := misbehave(ctx, how.ValueString()); err != nil {
		response.Diagnostics.AddError(err.Error(), "")
	}
}

func (t *thing) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	response.Diagnostics = t.write(ctx, request.Config, &response.State, response.Identity)
}

func (t *thing) Update(ctx context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	response.Diagnostics = t.write(ctx, request.Config, &response.State, response.Identity)
}

func (t *thing) Read(ctx context.Context, _ resource.ReadRequest, response *resource.ReadResponse) {
	response.Diagnostics = response.Identity.SetAttribute(ctx, path.Root("kind"), t.name)
}

func (*thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (t *thing) write(ctx context.Context, config tfsdk.Config, state *tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	var values thingValues
	problems := config.Get(ctx, &values)
	if err := misbehave(ctx, values.AtApply.ValueString()); err != nil {
		problems.AddError(err.Error(), "")
		return problems
	}
	values.Received, values.Secret = values.Secret, types.StringNull()
	values.Account, values.Format = types.StringValue(t.provider.account()), types.StringValue("original")
	problems.Append(identity.SetAttribute(ctx, path.Root("kind"), t.name)...)
	return append(problems, state.Set(ctx, values)...)
}
