package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestEveryFlagIsDocumented(t *testing.T) {
	for page, commands := range map[string][]*cobra.Command{
		"server.md":   {newServeCommand()},
		"checkout.md": {newImpactCommand(), newPlanCommand(), newApplyCommand()},
	} {
		text := string(must(os.ReadFile("../../docs/" + page)))
		for _, command := range commands {
			command.Flags().VisitAll(func(flag *pflag.Flag) {
				if !strings.Contains(text, "--"+flag.Name) {
					t.Errorf("%s does not mention --%s of %s", page, flag.Name, command.Name())
				}
			})
		}
	}
}
