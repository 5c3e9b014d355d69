package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"stategraph/graphstate"
	"stategraph/internal/client"
)

func newStateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "state",
		Short: "Move a root's state in and out of a server",
		Long:  "These commands call the server at STATEGRAPH_URL with STATEGRAPH_TOKEN. ROOT is owner/repo[:dir][@workspace].",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newImportCommand(), newExportCommand())
	return command
}

func connect(rootName string) (*client.Client, graphstate.Root, error) {
	root, err := graphstate.ParseRoot(rootName)
	if err != nil {
		return nil, root, err
	}
	server, err := client.New(strings.TrimSpace(os.Getenv("STATEGRAPH_URL")), strings.TrimSpace(os.Getenv("STATEGRAPH_TOKEN")))
	return server, root, err
}

func newImportCommand() *cobra.Command {
	var replace, empty, asJSON bool
	command := &cobra.Command{
		Use: "import ROOT FILE", Short: "Store a state file, or standard input for -, as a root's state",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 && empty || len(args) == 2 && !empty {
				return nil
			}
			return errors.New("give ROOT and FILE, or ROOT and --empty")
		},
		RunE: func(command *cobra.Command, args []string) error {
			server, root, err := connect(args[0])
			if err != nil {
				return err
			}
			var content io.Reader
			if !empty && args[1] == "-" {
				content = command.InOrStdin()
			} else if !empty {
				file, err := os.Open(args[1])
				if err != nil {
					return fmt.Errorf("%w: get the state with `terraform state pull`", err)
				}
				defer file.Close()
				content = file
			}
			imported, err := server.Import(command.Context(), root, content, replace)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(command.OutOrStdout()).Encode(imported)
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "Imported the state of %s: serial %d, instances %d.\n", imported.Root, imported.Serial, imported.Instances)
			return err
		},
	}
	command.Flags().BoolVar(&replace, "replace", false, "replace a different state that the root already has; it stays in the history")
	command.Flags().BoolVar(&empty, "empty", false, "say that the root has no resources, in place of FILE")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func newExportCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "export ROOT", Short: "Print a root's state file", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, root, err := connect(args[0])
			if err != nil {
				return err
			}
			file, err := server.Export(command.Context(), root)
			if err != nil {
				return err
			}
			_, err = command.OutOrStdout().Write(file)
			return err
		},
	}
	command.Flags().Bool("json", false, "accepted for symmetry: a state file is JSON")
	return command
}
