package web

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/google/go-cmp/cmp"
)

func loadDocument(t *testing.T) *openapi3.T {
	document := must(openapi3.NewLoader().LoadFromData(openAPI))
	must(0, document.Validate(t.Context()))
	return document
}

func TestTheDocumentHasTheRoutes(t *testing.T) {
	served, documented := map[string][]string{}, map[string][]string{}
	for _, r := range (server{}).routes() {
		path := regexp.MustCompile(`:(\w+)`).ReplaceAllString(r.path, "{$1}")
		served[r.method+" "+path] = append([]string{string(r.role)}, slices.Sorted(strings.FieldsSeq(r.parameters))...)
	}
	for path, item := range loadDocument(t).Paths.Map() {
		for method, operation := range item.Operations() {
			var names []string
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == openapi3.ParameterInQuery {
					names = append(names, parameter.Value.Name)
				}
			}
			slices.Sort(names)
			documented[method+" "+path] = append([]string{operation.Extensions["x-role"].(string)}, names...)
		}
	}
	if diff := cmp.Diff(served, documented); diff != "" {
		t.Errorf("roles and parameters (-served +documented):\n%s", diff)
	}
}

func TestRequestsAndAnswersAreAsDocumented(t *testing.T) {
	s, document := newSite(t), loadDocument(t)
	for name, schema := range document.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(name == "StateFile") // no field may go undocumented
	}
	router := must(legacy.NewRouter(document))
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	for _, example := range examples {
		answer := s.send(adminToken, example.line, example.body)
		if !strings.Contains(example.line, "/api/v1/") {
			continue
		}
		input := &openapi3filter.RequestValidationInput{Request: s.request(adminToken, example.line, example.body), Options: options}
		var err error
		if input.Route, input.PathParams, err = router.FindRoute(input.Request); err == nil {
			err = openapi3filter.ValidateRequest(t.Context(), input)
		}
		if err == nil {
			err = openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
				RequestValidationInput: input, Status: answer.Code, Header: answer.Header(), Body: io.NopCloser(answer.Body),
			})
		}
		if err != nil {
			t.Errorf("%s: %v", example.line, err)
		}
	}
}
