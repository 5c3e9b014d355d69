package gitea

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// pageSize is the most that Gitea gives by default. A site may allow less.
const pageSize = 50

type identified interface{ id() int64 }

// entity is the part that all of Gitea's records have.
type entity struct{ ID int64 }

func (e entity) id() int64 { return e.ID }

// all reads a list to its end.
func all[T identified](ctx context.Context, c client, path string) ([]T, error) {
	return allIn(ctx, c, path, func(page []T) []T { return page })
}

// allIn is all, for a list that comes inside something else. Some lists have no Link, some no total, and some
// ignore the page that is asked for, so the one sure end is a page with nothing new. But a page may also be empty
// of all that the account may not see, such as others' pending reviews, which the total counts.
func allIn[Page any, T identified](ctx context.Context, c client, path string, itemsOf func(Page) []T) ([]T, error) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	var found []T
	seen := map[int64]bool{}
	for number := 1; ; number++ {
		var page Page
		header, err := c.exchange(ctx, http.MethodGet, fmt.Sprintf("%s%slimit=%d&page=%d", path, separator, pageSize, number), nil, &page)
		if err != nil {
			return nil, err
		}
		items, before := itemsOf(page), len(found)
		for _, item := range items {
			if !seen[item.id()] {
				seen[item.id()], found = true, append(found, item)
			}
		}
		total, err := strconv.Atoi(header.Get("X-Total-Count"))
		if len(found) == before && number*pageSize >= total || err == nil && len(found) == total && len(items) != pageSize {
			return found, nil
		}
	}
}
