//go:build soak

package mask_test

import "testing"

func TestSoakWhatTheAWSSchemaMarksIsKnown(t *testing.T) { checkSchemas(t, "aws") }
