package report

import "stategraph/graphstate"

// Switch returns the text of the pull request that makes this server a root's backend. Checked says how the move
// was checked, and shared that the folder has several workspaces.
func Switch(root graphstate.Root, checked string, shared bool) string {
	use := "To go on using the engine by hand, set `TF_HTTP_PASSWORD` to a token with the role `state`, and run `terraform init -reconfigure`."
	if shared {
		use = "**Adopt every workspace of this folder before you merge.** An `http` backend has no workspaces, so the block names no address. " +
			"By hand, the engine sees `terraform.workspace` as `default`: leave code that reads it to pull requests."
	}
	return paragraphs([]string{
		"Stategraph has a copy of the state of " + RootName(root) + ". " + checked,
		"1. Stop whatever else applies this root, and let it finish.\n" +
			"2. Merge this. Stategraph reads the old backend once more, and from then on applies merges itself.\n" +
			"3. Keep the old state as a backup. It is never written to.",
		use,
	})
}
