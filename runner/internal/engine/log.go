package engine

import (
	"cmp"
	"path/filepath"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// ProviderLog returns the file and the level that the environment asks for, or nothing. Logs go only to
// a file, because the engine's output is shown to people who may not read secrets.
func (e *Engine) ProviderLog() (file, level string) {
	level = cmp.Or(e.env["TF_LOG_PROVIDER"], e.env["TF_LOG"])
	if file = e.logFile(); file == "" || level == "" {
		return "", ""
	}
	return file, level
}

func (e *Engine) logFile() string {
	if e.env["TF_LOG_PATH"] == "" || e.env["TF_LOG"]+e.env["TF_LOG_CORE"]+e.env["TF_LOG_PROVIDER"] == "" {
		return ""
	}
	file, _ := filepath.Abs(e.env["TF_LOG_PATH"])
	return file
}

func (e *Engine) passLogSettings(tf *tfexec.Terraform) error {
	if e.logFile() == "" {
		return nil
	}
	return cmp.Or(tf.SetLog(e.env["TF_LOG"]), tf.SetLogCore(e.env["TF_LOG_CORE"]), tf.SetLogProvider(e.env["TF_LOG_PROVIDER"]), tf.SetLogPath(e.logFile()))
}
