package runner

// StateFile returns where the engine keeps the slice's state during an apply, or "" for an empty slice.
// After a crash it may hold more than the last snapshot that was committed.
func (p *Plan) StateFile() string {
	if p.workdir == nil {
		return ""
	}
	return p.workdir.StateFile
}
