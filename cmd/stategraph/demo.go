package main

import (
	"github.com/spf13/cobra"

	"stategraph/internal/demo"
)

func newDemoCommand() *cobra.Command {
	var options demo.Options
	command := &cobra.Command{
		Use: "demo", Short: "Run the whole loop on this machine, against a stand-in for GitHub", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return demo.Run(command.Context(), options, command.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&options.Once, "once", false, "exit at the end, and fail if anything went wrong")
	command.Flags().StringVar(&options.Engine, "engine", "", "terraform, tofu or a path (default: the first of the two that is installed)")
	return command
}
