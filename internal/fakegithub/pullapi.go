package fakegithub

import (
	"cmp"
	"net/http"
	"slices"
)

func (r *Repo) pull(number int64) *Pull {
	return find(r.pulls, func(p *Pull) bool { return int64(p.Number) == number })
}

// onPull finds the pull request in the path.
func onPull(h func(*call, *Pull) reply) handler {
	return func(c *call) reply {
		if p := c.repo.pull(c.number("number")); p != nil {
			return h(c, p)
		}
		return notFound
	}
}

func getPull(_ *call, p *Pull) reply {
	if err := p.testMerge(); err != nil {
		return refuse(http.StatusInternalServerError, err.Error())
	}
	return reply{http.StatusOK, p.json()}
}

func listPulls(c *call) reply {
	state := cmp.Or(c.URL.Query().Get("state"), "open")
	pulls := slices.DeleteFunc(slices.Clone(c.repo.pulls), func(p *Pull) bool { return state != "all" && state != p.state() })
	slices.Reverse(pulls) // newest first
	return reply{http.StatusOK, page(c, pulls, (*Pull).summaryJSON)}
}

func (p *Pull) state() string {
	if p.open {
		return "open"
	}
	return "closed"
}

// summaryJSON is the form in lists, which does not say whether, or by whom, it was merged.
func (p *Pull) summaryJSON() object {
	var headRepo object
	if !p.fork {
		headRepo = p.repo.json()
	} else if p.forkID != 0 {
		headRepo = object{"id": p.forkID, "full_name": p.author + "/" + p.repo.shortName(), "fork": true}
	}
	return object{
		"number": p.Number, "state": p.state(), "title": p.title, "user": userJSON(p.author), "draft": false,
		"html_url": p.url(), "created_at": p.created, "updated_at": p.updated,
		"merged_at": orNull(p.mergedAt), "merge_commit_sha": orNull(p.mergeCommit),
		"head": object{"ref": p.branch, "sha": p.head, "repo": headRepo},
		"base": object{"ref": p.base, "sha": p.repo.branches[p.base], "repo": p.repo.json()},
	}
}

func (p *Pull) json() object {
	o := p.summaryJSON()
	o["merged"], o["merged_by"], o["mergeable"] = p.mergedBy != "", nil, nil
	if p.mergedBy != "" {
		o["merged_by"] = userJSON(p.mergedBy)
	}
	if p.open && p.testIsFresh() {
		o["mergeable"] = p.mergeCommit != ""
	}
	return o
}

// orNull writes a zero value as JSON's null.
func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}
