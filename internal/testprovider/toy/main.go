// Command toy is the provider that package testprovider builds.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

var secondVersion = strings.Contains(os.Args[0], "_v2.")

func main() {
	log.SetFlags(0) // a line must start with its level
	dir, _ := os.Getwd()
	err := report(context.Background(), "start", fmt.Sprint(os.Getppid(), " ", dir))
	if os.Getenv("TF_REATTACH_PROVIDERS") != "" {
		err = report(context.Background(), "attached", "")
	}
	switch {
	case err != nil:
	case strings.HasSuffix(os.Args[0], "_x5"):
		err = tf5server.Serve("example.com/v5/toy", func() tfprotov5.ProviderServer {
			server := providerserver.NewProtocol5(&toy{})()
			return &legacy{ProviderServer: server, ActionServer: server.(tfprotov5.ActionServer)}
		})
	default:
		err = tf6server.Serve("example.com/v6/toy", providerserver.NewProtocol6(&toy{}))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// report tells the test's cloud, if there is one, and waits for its answer.
func report(ctx context.Context, kind, detail string) error {
	cloud := os.Getenv("TOY_CLOUD")
	if cloud == "" {
		return nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("%s/%s/%d", cloud, kind, os.Getpid()), strings.NewReader(detail))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// misbehave does what a configuration asks for.
func misbehave(ctx context.Context, how string) error {
	switch how {
	case "block":
		if report(ctx, "block", "") != nil {
			return errors.New("the toy was interrupted")
		}
	case "fail":
		return errors.New("the toy refuses")
	case "panic":
		panic("the toy broke")
	case "exit":
		os.Exit(7)
	}
	return nil
}
