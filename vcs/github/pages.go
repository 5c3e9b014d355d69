package github

import gh "github.com/google/go-github/v66/github"

// allPages returns a whole list, asking for as few pages as GitHub allows.
func allPages[T any](list func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	for page := 1; page != 0; {
		items, reply, err := list(gh.ListOptions{Page: page, PerPage: 100})
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		page = reply.NextPage
	}
	return all, nil
}
