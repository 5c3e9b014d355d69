// Package client calls a server's API, for the command line.
package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"stategraph/graphstate"
)

// Client is a server and a token for it.
type Client struct {
	base  *url.URL
	token string
}

// New checks the values of STATEGRAPH_URL and STATEGRAPH_TOKEN.
func New(address, token string) (*Client, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		return nil, errors.New("set STATEGRAPH_URL to the server's address, such as http://127.0.0.1:8080")
	case token == "":
		return nil, errors.New("set STATEGRAPH_TOKEN to the server's admin token")
	}
	return &Client{base, token}, nil
}

// Imported is the answer to an import.
type Imported struct {
	Root      string `json:"root"`
	Serial    int64  `json:"serial"`
	Instances int    `json:"instances"`
}

// Import stores a state file as a root's state. A nil file stands for a state with nothing in it.
func (c *Client) Import(ctx context.Context, root graphstate.Root, file io.Reader, replace bool) (imported Imported, err error) {
	query := url.Values{"root": {root.String()}, "replace": {strconv.FormatBool(replace)}, "empty": {strconv.FormatBool(file == nil)}}
	answer, err := c.call(ctx, http.MethodPut, "state", query, file)
	if err != nil {
		return imported, err
	}
	return imported, json.Unmarshal(answer, &imported)
}

// Export returns a root's state file.
func (c *Client) Export(ctx context.Context, root graphstate.Root) ([]byte, error) {
	return c.call(ctx, http.MethodGet, "state", url.Values{"root": {root.String()}}, nil)
}

func (c *Client) call(ctx context.Context, method, route string, query url.Values, body io.Reader) ([]byte, error) {
	target := c.base.JoinPath("api", "v1", route)
	target.RawQuery = query.Encode()
	request, err := http.NewRequestWithContext(ctx, method, target.String(), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server; check STATEGRAPH_URL: %w", err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("the server's answer was cut short: %w", err)
	}
	if response.StatusCode != http.StatusOK || !json.Valid(answer) {
		var failure struct{ Message string }
		_ = json.Unmarshal(answer, &failure) // something else may have answered
		return nil, errors.New(cmp.Or(failure.Message, fmt.Sprintf("%s answered %s, and not as Stategraph does: check STATEGRAPH_URL", c.base.Host, response.Status)))
	}
	return answer, nil
}
