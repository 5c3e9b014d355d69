package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/google/renameio/v2"
)

const (
	dataFolder    = "data"
	stagingFolder = "staging"
	passwordFile  = "password"
	logFile       = "postgres.log"
)

// cluster is a folder, and what it takes to run PostgreSQL in it.
type cluster struct {
	dir        string
	disposable bool
	claim      *claim
	account    account
	bin        string
}

func (c *cluster) path(names ...string) string {
	return filepath.Join(c.dir, filepath.Join(names...))
}

// prepare chooses the account and the binaries, and creates the cluster if there is none.
func (c *cluster) prepare(ctx context.Context) (password string, err error) {
	major, err := c.major()
	if err != nil {
		return "", err
	}
	if c.account, err = chooseAccount(c.path(dataFolder)); err != nil {
		return "", err
	}
	if c.bin, err = findBinaries(ctx, binaryFolders(), major, c.account); err != nil {
		return "", err
	}
	if major == 0 {
		err = c.create(ctx)
	} else {
		err = c.account.own(c.path(dataFolder))
	}
	if err != nil {
		return "", err
	}
	secret, err := os.ReadFile(c.path(passwordFile))
	if err != nil {
		return "", fmt.Errorf("the database's password is lost; restore the file from a backup: %w", err)
	}
	return strings.TrimSpace(string(secret)), nil
}

// major is the version of PostgreSQL that made the cluster, or 0 if there is no cluster yet.
func (c *cluster) major() (int, error) {
	if _, err := os.Stat(c.path(dataFolder)); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(c.path(dataFolder, "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("%s is not a PostgreSQL cluster that this user can read: %w", c.path(dataFolder), err)
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("%s is damaged: restore it from a backup", c.path(dataFolder, "PG_VERSION"))
	}
	return major, nil
}

// create runs initdb aside and renames the result into place, so that a cluster is whole or absent.
func (c *cluster) create(ctx context.Context) (err error) {
	staging := c.path(stagingFolder)
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := os.Mkdir(staging, 0o700); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	password := []byte(rand.Text() + "\n")
	for _, path := range []string{c.path(passwordFile), c.path(stagingFolder, passwordFile)} {
		if err := renameio.WriteFile(path, password, 0o600, renameio.WithTempDir(staging)); err != nil {
			return err
		}
	}
	if err := c.account.own(staging); err != nil {
		return err
	}
	if err := c.initdb(ctx, staging); err != nil {
		return err
	}
	if err := os.Rename(c.path(stagingFolder, dataFolder), c.path(dataFolder)); err != nil {
		return err
	}
	return syncFolder(c.dir)
}

func (c *cluster) initdb(ctx context.Context, staging string) error {
	initdb, err := c.launch(ctx, "initdb", staging, func(staging string) []string {
		args := []string{
			"--pgdata", filepath.Join(staging, dataFolder), "--pwfile", filepath.Join(staging, passwordFile),
			"--username", role, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--data-checksums",
		}
		if c.disposable {
			args = append(args, "--no-sync")
		}
		return args
	})
	if err != nil {
		return err
	}
	select {
	case <-initdb.exited:
		return initdb.wait()
	case <-ctx.Done():
		initdb.kill()
		return fmt.Errorf("create the database: %w", ctx.Err())
	}
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
