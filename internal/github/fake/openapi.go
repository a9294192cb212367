package fake

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"reviewbot/internal/testenv"
)

var description = sync.OnceValues(func() (*openapi3.T, error) {
	data, err := os.ReadFile(testenv.Root("..", "shared", "github", "openapi", "github-rest-subset.json"))
	if err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(data)
})

// operation is an endpoint's OpenAPI description. Where there is none, it accepts anything.
type operation struct{ *openapi3.Operation }

func (s *Server) operation(pattern string) operation {
	if s.options.SkipValidation {
		return operation{}
	}
	api, err := description()
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) || os.Getenv("CI") == "true" {
			s.tb.Errorf("loading the OpenAPI description: %v", err)
		}
		return operation{}
	}
	method, path, _ := strings.Cut(strings.ReplaceAll(pattern, "...", ""), " ")
	if item := api.Paths.Value(path); item != nil {
		return operation{item.GetOperation(method)}
	}
	return operation{}
}

func (o operation) checkRequest(r *request) error {
	if o.Operation == nil {
		return nil
	}
	for name := range r.URL.Query() {
		if o.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			return fmt.Errorf("there is no parameter %s", name)
		}
	}
	if o.RequestBody == nil || len(r.body) == 0 {
		return nil
	}
	var body any
	if err := json.Unmarshal(r.body, &body); err != nil || body == nil {
		return err
	}
	return o.RequestBody.Value.Content.Get("application/json").Schema.Value.VisitJSON(body, openapi3.VisitAsRequest())
}

// conform checks a reply's body, after giving placeholders to the many required
// fields that nothing here reads.
func (o operation) conform(answer reply) (any, error) {
	if _, isRaw := answer.body.(raw); isRaw || o.Operation == nil || answer.body == nil {
		return answer.body, nil
	}
	response := o.Responses.Status(answer.status)
	if response == nil || response.Value.Content.Get("application/json") == nil {
		if answer.status < 300 {
			return answer.body, fmt.Errorf("status %d has no body", answer.status)
		}
		return answer.body, nil // The description leaves most failures out.
	}
	encoded, err := json.Marshal(answer.body)
	if err != nil {
		return nil, err
	}
	var body any
	if err := json.Unmarshal(encoded, &body); err != nil {
		return nil, err
	}
	schema := response.Value.Content.Get("application/json").Schema.Value
	complete(body, schema)
	return body, schema.VisitJSON(body, openapi3.VisitAsResponse())
}

func complete(value any, schema *openapi3.Schema) {
	for _, part := range schema.AllOf {
		complete(value, part.Value)
	}
	if len(schema.AnyOf) > 0 {
		complete(value, schema.AnyOf[0].Value)
	}
	switch value := value.(type) {
	case []any:
		for i := 0; schema.Items != nil && i < len(value); i++ {
			complete(value[i], schema.Items.Value)
		}
	case object:
		for _, name := range schema.Required {
			if _, given := value[name]; !given && schema.Properties[name] != nil {
				value[name] = placeholder(schema.Properties[name].Value)
			}
		}
		for name, property := range schema.Properties {
			complete(value[name], property.Value)
		}
	}
}

func placeholder(schema *openapi3.Schema) any {
	switch {
	case schema.Nullable:
		return nil
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Format == "date-time":
		return "2026-01-01T00:00:00Z"
	case schema.Type.Is(openapi3.TypeString):
		return ""
	case schema.Type.Is(openapi3.TypeBoolean):
		return false
	case schema.Type.Is(openapi3.TypeInteger), schema.Type.Is(openapi3.TypeNumber):
		return 0.0
	case schema.Type.Is(openapi3.TypeArray):
		return []any{}
	}
	return object{}
}
