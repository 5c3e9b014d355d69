package github

import (
	"context"
	"net/http"

	gh "github.com/google/go-github/v66/github"

	"stategraph/vcs"
)

// Find implements vcs.Forge. It follows a name that the repository used to have.
func (f *Forge) Find(ctx context.Context, name string) (vcs.Repo, error) {
	owner, short, err := splitName(name)
	if err != nil {
		return vcs.Repo{}, err
	}
	apps := f.host.client(f.asApp).Apps
	installation, _, err := apps.FindRepositoryInstallation(ctx, owner, short)
	if err != nil {
		return vcs.Repo{}, failed(err, "find the App's installation on %s", name)
	}
	// A token cannot be narrowed to a former name, so this one is narrowed to what it may do.
	scope := &gh.InstallationTokenOptions{Permissions: &gh.InstallationPermissions{Metadata: new("read")}}
	token, _, err := apps.CreateInstallationToken(ctx, installation.GetID(), scope)
	if err != nil {
		return vcs.Repo{}, failed(err, "look up %s", name)
	}
	found, _, err := f.host.client(http.DefaultTransport).WithAuthToken(token.GetToken()).Repositories.Get(ctx, owner, short)
	if err != nil {
		return vcs.Repo{}, failed(err, "look up %s", name)
	}
	return vcs.Repo{ID: found.GetID(), Name: found.GetFullName(), Installation: installation.GetID()}, nil
}

// repository returns the session's repository as it is now, by its ID unless that is 0.
func (s session) repository(ctx context.Context, id int64) (found *gh.Repository, err error) {
	if id != 0 {
		found, _, err = s.Repositories.GetByID(ctx, id)
	} else {
		found, _, err = s.Repositories.Get(ctx, s.owner, s.name)
	}
	return found, err
}
