package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
)

// inheritedFolder is how a child on Linux names the first of its extra files. The kernel goes straight
// to the open folder, without checking the permissions of the folders above it.
const inheritedFolder = "/proc/self/fd/3"

// account is the user that PostgreSQL runs as. The zero value is the user of this process.
type account struct {
	name       string
	credential *syscall.Credential
}

// chooseAccount stands in for root, as which PostgreSQL refuses to run. A cluster stays with its owner.
func chooseAccount(data string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if owner := ownerOf(data); owner != nil && owner.Uid != 0 {
		return account{name: fmt.Sprintf("with id %d", owner.Uid), credential: owner}, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.Atoi(found.Uid)
		gid, gidErr := strconv.Atoi(found.Gid)
		return account{name: name, credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, cmp.Or(uidErr, gidErr)
	}
	return account{}, errors.New("PostgreSQL cannot run as root, and there is no user postgres or nobody: add one, or run as an ordinary user")
}

// ownerOf returns nil if path is missing.
func ownerOf(path string) *syscall.Credential {
	if info, err := os.Stat(path); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok {
			return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
		}
	}
	return nil
}

// own hands the account a folder that root made or restored. The top goes last, to mark the job done.
func (a account) own(folder string) error {
	if owner := ownerOf(folder); a.credential == nil || owner != nil && owner.Uid == a.credential.Uid {
		return nil
	}
	var paths []string
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		return err
	}
	for _, path := range slices.Backward(paths) {
		if err := os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid)); err != nil {
			return fmt.Errorf("hand the database to the user %s; if that is not allowed here, run as an ordinary user: %w", a.name, err)
		}
	}
	return nil
}

// command runs in a process group of its own, out of reach of the terminal's Ctrl-C, and sees none of
// this process's credentials or PG* variables.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin"}
	if libraries, ok := os.LookupEnv("LD_LIBRARY_PATH"); ok {
		cmd.Env = append(cmd.Env, "LD_LIBRARY_PATH="+libraries)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: a.credential}
	return cmd
}

// reach returns a path by which the account can use folder, in a child that has it as its first extra file.
func (a account) reach(ctx context.Context, folder *os.File) (string, error) {
	if a.credential == nil {
		return folder.Name(), nil
	}
	for _, path := range []string{folder.Name(), inheritedFolder} {
		probe := a.command(ctx, "/bin/sh", "-c", `test -d "$0/."`, path)
		probe.ExtraFiles = []*os.File{folder}
		if probe.Run() == nil {
			return path, nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf(
		"PostgreSQL cannot run as root, and the user %s cannot reach %s: run as an ordinary user, or let that user enter the folders above it",
		a.name, folder.Name()))
}
