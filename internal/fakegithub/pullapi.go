package fakegithub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxTitleCharacters = 256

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
		return broken(err)
	}
	return reply{http.StatusOK, p.json()}
}

func listPulls(c *call) reply {
	state := cmp.Or(c.URL.Query().Get("state"), "open")
	owner, branch, byHead := strings.Cut(c.URL.Query().Get("head"), ":") // GitHub ignores a head with no owner
	pulls := slices.DeleteFunc(slices.Clone(c.repo.pulls), func(p *Pull) bool {
		return state != "all" && state != p.state() || byHead && (p.branch != branch || !strings.EqualFold(p.headOwner(), owner))
	})
	slices.Reverse(pulls) // newest first
	return reply{http.StatusOK, page(c, pulls, (*Pull).summaryJSON)}
}

// createPull takes only branches of the repository itself, since an App has no fork.
func createPull(c *call) reply {
	var ask struct{ Title, Body, Head, Base string }
	if json.Unmarshal(c.body, &ask) != nil {
		return badJSON
	}
	branch := strings.TrimPrefix(ask.Head, c.repo.owner()+":")
	switch {
	case !c.token.permissions.allow("contents", read) && !c.repo.public:
		return invalidPull(object{"code": "custom", "message": "not all refs are readable"})
	case c.repo.branches[ask.Base] == "":
		return invalidPull(object{"code": "invalid", "field": "base"})
	case c.repo.branches[branch] == "":
		return invalidPull(object{"code": "invalid", "field": "head"})
	case strings.TrimSpace(ask.Title) == "":
		return invalidPull(object{"code": "missing_field", "field": "title"})
	case utf8.RuneCountInString(ask.Title) > maxTitleCharacters:
		return tooLong("title", maxTitleCharacters)
	case utf8.RuneCountInString(ask.Body) > maxCommentCharacters:
		return tooLong("body", maxCommentCharacters)
	}
	p, err := c.repo.openPull(PullOptions{Author: c.app.login(), Title: ask.Title, Body: ask.Body, Branch: branch, Base: ask.Base})
	if err != nil {
		return invalidPull(object{"code": "custom", "message": err.Error()})
	}
	return reply{http.StatusCreated, p.json()}
}

// invalidPull gives its reason only in the list of errors, as GitHub does.
func invalidPull(reason object) reply {
	reason["resource"] = "PullRequest"
	return reply{http.StatusUnprocessableEntity, object{"message": "Validation Failed", "status": "422", "errors": []object{reason}}}
}

func tooLong(field string, limit int) reply {
	return invalidPull(object{"code": "custom", "field": field, "message": fmt.Sprintf("%s is too long (maximum is %d characters)", field, limit)})
}

func (p *Pull) headOwner() string {
	if p.fork {
		return p.author
	}
	return p.repo.owner()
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
		"number": p.Number, "state": p.state(), "title": p.title, "body": orNull(p.body), "user": userJSON(p.author), "draft": false,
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
